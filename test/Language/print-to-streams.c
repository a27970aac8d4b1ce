// fprintf and fputs print from a kernel. The emulated device keeps the two streams apart.
// RUN: %check-run %s | FileCheck %s --implicit-check-not=bad
// RUN: %t.emulate 2>&1 > /dev/null | FileCheck %s --check-prefix=ERROR
// RUN: %cc -acc=emulate -O2 -D_FORTIFY_SOURCE=2 %s -o %t && %t 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %cc -acc=multicore %s -o %t && %t 2>&1 | FileCheck %s --check-prefix=ERROR
#include <stdio.h>

int main(void) {
#pragma acc parallel loop
  for (int i = 0; i < 10; i++)
    if (i == 7) {
      fprintf(stderr, "%s cell %d of %zu\n", "bad", i, sizeof(double));
      fputs("100% bad\n", stderr);
      fprintf(stdout, "good %.1f\n", i / 2.0);
      fflush(stdout);
    }
}
// CHECK: good 3.5
// ERROR: bad cell 7 of 8
// ERROR: 100% bad
