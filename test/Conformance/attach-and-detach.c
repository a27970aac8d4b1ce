// A member pointer stays attached until its count returns to zero.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

struct list {
  int *items;
};

static int *device_value(struct list *list) {
  struct list copy;
  acc_memcpy_from_device(&copy, acc_deviceptr(list), sizeof copy);
  return copy.items;
}

int main(void) {
  int items[3] = {1, 2, 3};
  struct list list = {items};
#pragma acc enter data copyin(list, list.items[0:3])
#pragma acc enter data attach(list.items)
#pragma acc exit data detach(list.items)
  CHECK(device_value(&list) == acc_deviceptr(items));
#pragma acc serial present(list)
  list.items[2] = 30;
#pragma acc exit data copyout(list.items[0:3])
  CHECK(device_value(&list) == items);
  CHECK_EQ(items[2], 30);
#pragma acc exit data delete(list)
}
