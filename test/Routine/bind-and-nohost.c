// `bind` swaps the callee on the device only, by identifier or by string, for its device type.
// RUN: %check-run %s
#include "check.h"

#pragma acc routine seq
int device_version(int x) { return x + 100; }

#pragma acc routine seq bind(device_version)
int by_name(int x) { return x + 1; }
#pragma acc routine seq bind("device_version")
int by_string(int x) { return x + 2; }
#pragma acc routine seq device_type(radeon) bind(device_version)
int for_another_device(int x) { return x + 3; }

#pragma acc routine seq nohost
static int device_only(int x) { return 2 * by_name(x); }

int main(void) {
  int out[4];
#pragma acc serial
  out[0] = by_name(0), out[1] = by_string(1), out[2] = for_another_device(0),
  out[3] = device_only(5);
  CHECK(out[0] == 100 && out[1] == 101 && out[2] == 3 && out[3] == 210);
  CHECK(by_name(0) == 1 && by_string(0) == 2);
}
