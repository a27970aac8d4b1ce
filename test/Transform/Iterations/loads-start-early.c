// Loads move ahead of divisions, but not past a change to their subscripts or into a guard.
// RUN: %check-run %s
// RUN: %translate %s -I%S/../Inputs -o %t.out
// RUN: FileCheck %s --input-file=%t.out/loads-start-early.cu
// CHECK-COUNT-6: double element
// CHECK: double first =
#include "check.h"

enum { N = 100 };

int main(void) {
  double a[4][N + 1], out[N], *missing = NULL;
  for (int at = 0; at < 4 * (N + 1); at++)
    a[at / (N + 1)][at % (N + 1)] = 1 << at % 5;
#pragma acc parallel loop copyin(a) copyout(out) deviceptr(missing)
  for (int i = 0; i < N; i++) {
    double first = a[0][i] / a[1][i] + a[2][i] / a[3][i];
    double second = a[0][i + 1] / a[1][i + 1] + (missing ? missing[i] : 0);
    int at = i;
    double third = a[2][at];
    at++;
    out[i] = first + second + third / a[2][at];
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(out[i], a[0][i] / a[1][i] + a[2][i] / a[3][i] + a[0][i + 1] / a[1][i + 1] +
                         a[2][i] / a[2][i + 1]);
}
