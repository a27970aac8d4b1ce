// The element that an inferred reduction adds to need not exist if no update runs.
// RUN: %check-run %s
#include "check.h"

static void total(double *sum, const double *a, int n) {
#pragma acc parallel loop copyin(a[0:n])
  for (int i = 0; i < n; i++)
    *sum += a[i];
}

static void rows(double *sums, const double *a, int n, int m) {
#pragma acc parallel loop gang copyin(a[0:n * m])
  for (int i = 0; i < n; i++)
#pragma acc loop vector
    for (int j = 0; j < m; j++)
      sums[i] += a[i * m + j];
}

static void all_positive(int *all, const double *a, int n) {
#pragma acc parallel loop copyin(a[0:n])
  for (int i = 0; i < n; i++)
    *all = *all && a[i] > 0;
}

int main(void) {
  const double a[4] = {1, 2, 3, 4};
  double sums[2] = {10, 20};
  total(NULL, a, 0);
  total(sums, a, 0);
  rows(NULL, a, 2, 0);
  rows(sums, a, 2, 2);
  total(sums, a, 4);
  CHECK_EQ(sums[0], 23);
  CHECK_EQ(sums[1], 27);

  int all = 1;
  all_positive(NULL, a, 0);
  all_positive(&all, a, 4);
  CHECK_EQ(all, 1);
  all_positive(&all, (double[]){1, -1}, 2);
  CHECK_EQ(all, 0);
}
