// A stretch goes on through a function of another file, unless that function could tell.
// RUN: %cc -acc=emulate -c %s -o %t.o
// RUN: %cc -acc=emulate -DCALLEE -c %s -o %t.silent.o
// RUN: %cc -acc=emulate -DCALLEE -DPRINTS -c %s -o %t.printing.o
// RUN: %cc -acc=emulate %t.o %t.silent.o -o %t.silent
// RUN: %cc -acc=emulate %t.o %t.printing.o -o %t.printing
// RUN: env GANGWAY_ACC_NOTIFY=8 %t.silent 2>&1 | FileCheck %s --check-prefix=SILENT
// RUN: env GANGWAY_ACC_NOTIFY=8 %t.printing 2>&1 | FileCheck %s --check-prefix=PRINTS
// SILENT: start
// SILENT-NEXT: wait
// SILENT-NEXT: end
// PRINTS: start
// PRINTS-NEXT: wait
// PRINTS-NEXT: stepped
// PRINTS-NEXT: wait
// PRINTS-NEXT: stepped
#include "check.h"

void step(int *a);

#ifdef CALLEE
void step(int *a) {
#pragma acc parallel loop present(a[0 : 8])
  for (int i = 0; i < 8; i++)
    a[i] += i;
#ifdef PRINTS
  fputs("stepped\n", stderr);
#endif
}
#else
int main(void) {
  int a[8] = {0};
#pragma acc data copy(a)
  {
    fputs("start\n", stderr);
    for (int k = 0; k < 5; k++)
      step(a);
    fputs("end\n", stderr);
  }
  CHECK_EQ(a[7], 35);
}
#endif
