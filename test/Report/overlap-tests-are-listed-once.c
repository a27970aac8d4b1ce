// Several loops may each need the same two arrays to be apart, whichever they name first.
// RUN: %cc -acc=emulate -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK: Testing at launch that {{a and b|b and a}} do not overlap{{$}}

void exchange(double *a, double *b, int n) {
#pragma acc parallel num_gangs(1) present(a[0 : n], b[0 : n])
  {
    for (int i = 1; i < n; i++)
      a[i] = b[i - 1];
    for (int i = 1; i < n; i++)
      b[i] = a[i - 1];
  }
}
