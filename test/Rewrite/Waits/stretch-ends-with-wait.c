// The emulated device defers its work, so a kernel's fault shows when the host first waits: after
// the loop, but before the next call, which could read a clock.
// RUN: %cc -acc=emulate %s -o %t && not %t 2>&1 | FileCheck %s --implicit-check-not=observed
// RUN: not %t absent 2>&1 | FileCheck %s --check-prefix=DROPPED
// RUN: env GANGWAY_ACC_SYNCHRONOUS=1 not %t absent 2>&1 | FileCheck %s
// RUN: %cc -acc=emulate,sync %s -o %t.sync && not %t.sync absent 2>&1 | FileCheck %s
#include <assert.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int absent[1], length = argc - 1;
  for (int k = 0; k < 3; k++) {
#pragma acc serial
    assert(k != 0); // CHECK: k != 0
    // DROPPED: 'absent[0:length]' {{.*}} is not present
#pragma acc serial present(absent[0 : length])
    ;
  }
  fputs("observed\n", stderr);
}
