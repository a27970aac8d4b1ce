// An archive's member is linked though only device code refers to it.
// RUN: rm -f %t.a %t.gpu.a
// RUN: %cc -acc=emulate -c %S/Inputs/library.c -o %t.o && ar rcs %t.a %t.o
// RUN: %cc -acc=emulate -O2 %s %t.a -o %t && %t
// RUN: %cc -acc=gpu -c %S/Inputs/library.c -o %t.o && ar rcs %t.gpu.a %t.o
// RUN: %check-on-gpu %s %t.gpu.a
#include "check.h"

#pragma acc routine seq
int shifted(int i);

#pragma acc routine seq nohost
static int on_device(int i) { return shifted(i + 4) - shifted(i); }

int main(void) {
  int difference = 0;
#pragma acc serial copyout(difference)
  difference = on_device(1);
  CHECK_EQ(difference, 8);
}
