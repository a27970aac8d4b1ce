// Each device has its own data, declared globals and queues.
// RUN: %cc -acc=emulate %s -o %t
// RUN: env GANGWAY_EMULATOR_DEVICES=3 ACC_DEVICE_NUM=2 %t
#include "check.h"
#include <openacc.h>

static int tag;
#pragma acc declare create(tag)

int main(void) {
  int a[1] = {0}, only_first[1] = {0};
  CHECK_EQ(acc_get_num_devices(acc_device_nvidia), 3);
  CHECK_EQ(acc_get_device_num(acc_device_nvidia), 2);
  for (int device = 0; device < 3; device++) {
#pragma acc set device_num(device)
    tag = 10 * (device + 1);
#pragma acc update device(tag)
#pragma acc enter data copyin(a)
#pragma acc enter data copyin(only_first) if(device == 0)
#pragma acc serial async(1)
    a[0] += tag;
  }
  CHECK(!acc_is_present(only_first, sizeof only_first));
#pragma acc wait(devnum: 0: 1)
  acc_wait_all_device(1);
  acc_memcpy_d2d(a, a, sizeof a, 1, 0);
  const int want[3] = {10, 10, 30};
  for (int device = 0; device < 3; device++) {
    acc_set_device_num(device, acc_device_nvidia);
#pragma acc exit data copyout(a) wait(1)
    CHECK_EQ(a[0], want[device]);
  }
}
