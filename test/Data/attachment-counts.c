// A pointer stays attached until each attach has had its detach, by clause or by call.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static struct {
  int *p;
} holder;

static void *device_value(void) {
  void *value;
  acc_memcpy_from_device(&value, acc_deviceptr(&holder.p), sizeof value);
  return value;
}

int main(void) {
  int a[4], b[4];
  holder.p = a;
#pragma acc enter data create(a, b)
#pragma acc enter data copyin(holder)
  CHECK(device_value() == a);
#pragma acc enter data attach(holder.p)
  acc_attach((void **)&holder.p);
#pragma acc data attach(holder.p)
  CHECK(device_value() == acc_deviceptr(a));
#pragma acc exit data detach(holder.p)
  CHECK(device_value() == acc_deviceptr(a));
  acc_detach((void **)&holder.p);
  CHECK(device_value() == a);

  holder.p = b + 1;
  acc_attach((void **)&holder.p);
  acc_attach_async((void **)&holder.p, 1);
  acc_wait(1);
  CHECK(device_value() == acc_deviceptr(b + 1));
#pragma acc exit data detach(holder.p) finalize
  CHECK(device_value() == b + 1);

  // Attaching a pointer that has changed points it at its new target.
  acc_attach((void **)&holder.p);
  holder.p = a;
  acc_attach((void **)&holder.p);
  CHECK(device_value() == acc_deviceptr(a));
  acc_detach_finalize((void **)&holder.p);
  CHECK(device_value() == a);
}
