// A launcher works out values ahead of the kernel, also those that the region never gets to.
// RUN: %check-run %s -ftrapv -D_GNU_SOURCE
#include "check.h"
#include <fenv.h>
#include <limits.h>

enum { N = 100 };

static void integers(int *a, int top, long wide, int by, int far) {
  int table[4] = {1, 2, 3, 4};
#pragma acc parallel loop firstprivate(table)
  for (int i = 0; i < N; i++) {
    if (by > 0)
      for (int k = 0; k < top % by + table[far]; k++)
        a[i] += top / by + wide / by + top * top + (1 << far) - top;
    a[i]++;
  }
}

static void reals(int *a, double span, double step) {
#pragma acc parallel loop gang copy(a[0:N])
  for (int i = 0; i < N; i++)
    if (step > 0) {
#pragma acc loop vector
      for (int k = 0; k < (int)(span / step); k++)
        a[i + k]++;
    }
}

int main(void) {
  int a[N] = {0};
  volatile int minus_one = -1;
  integers(a, INT_MIN, LONG_MIN, minus_one, INT_MAX);
  integers(a, INT_MAX, 1, minus_one + 1, -7);
  CHECK_EQ(a[N - 1], 2);
  feenableexcept(FE_DIVBYZERO | FE_INVALID);
  reals(a, 1, minus_one + 1);
  reals(a, 1e300, minus_one);
  CHECK_EQ(a[0], 2);
}
