// With -fwrapv a signed sum wraps around, in the analysis and on the device alike.
// RUN: %check-run %s -fwrapv
#include "check.h"
#include <limits.h>

enum { N = 1000 };

static void shift(int *a, int far, int further) {
#pragma acc kernels copy(a[0:N])
  for (int i = 1; i < N; i++)
    a[i] = a[i + far + further] + 1;
}

int main(void) {
  int a[N] = {0}, top = INT_MAX, sum = 0;
  shift(a, INT_MIN, INT_MAX);
  CHECK_EQ(a[N - 1], N - 1);
  a[0] = 0;
  shift(a, INT_MIN, INT_MIN);
  CHECK_EQ(a[N - 1], N);
#pragma acc kernels
  for (int i = 0; i < N; i++)
    sum += top + i < top;
  CHECK_EQ(sum, N - 1);
}
