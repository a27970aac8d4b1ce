// Each device has its own memory, and its own copy of a declared variable.
// RUN: %cc -acc=emulate %s -o %t
// RUN: env GANGWAY_EMULATOR_DEVICES=3 GANGWAY_EMULATOR_MEMORY=64MB %t
#include "check.h"
#include <openacc.h>

int mine;
#pragma acc declare create(mine)

#pragma acc routine seq
static int get(void) { return mine; }

int main(void) {
  CHECK_EQ(acc_get_num_devices(acc_device_nvidia), 3);
  CHECK_EQ(acc_get_property(2, acc_device_nvidia, acc_property_memory), 64 << 20);
  for (int step = 0; step < 6; ++step) {
    int seen;
    acc_set_device_num(step % 3, acc_device_nvidia);
    mine = step;
#pragma acc update device(mine) if (step < 3)
#pragma acc serial copyout(seen)
    seen = get();
    CHECK_EQ(seen, step % 3);
  }
}
