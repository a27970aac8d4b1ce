// The device works again after a shutdown, with nothing left mapped.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static int count_to(int n) {
  int count = 0;
#pragma acc parallel loop reduction(+:count)
  for (int i = 0; i < n; i++)
    count++;
  return count;
}

int main(void) {
  int a[4] = {0};
#pragma acc init device_type(nvidia) device_num(0)
  acc_init(acc_device_nvidia);
  CHECK_EQ(count_to(1000), 1000);
#pragma acc enter data copyin(a)
#pragma acc shutdown if(a[0])
  CHECK(acc_is_present(a, sizeof a));
#pragma acc shutdown
#pragma acc init
  CHECK(!acc_is_present(a, sizeof a));
  CHECK_EQ(count_to(2000), 2000);
  acc_shutdown_device(0, acc_device_nvidia);
  acc_init_device(0, acc_device_nvidia);
  CHECK_EQ(count_to(3000), 3000);
  acc_shutdown(acc_device_nvidia);
}
