// A section of run-time size is reduced, and the elements around it are left alone.
// RUN: %check-run %s
#include "check.h"

static void check(int low, int n) {
  long *bins = malloc((low + n + 1) * sizeof *bins), nested[3] = {0};
  for (int b = 0; b <= low + n; b++)
    bins[b] = b;
#pragma acc parallel loop reduction(+:bins[low:n])
  for (int i = 0; i < 5 * n; i++)
    bins[low + i % n] += 2;
#pragma acc parallel loop gang reduction(+:bins[low:n], nested[1:2])
  for (int r = 0; r < 3; r++)
#pragma acc loop vector reduction(+:bins[low:n], nested[1:2])
    for (int i = 0; i < n; i++)
      bins[low + i] += r, nested[2]++;
  for (int b = 0; b <= low + n; b++)
    CHECK_EQ(bins[b], b + (b >= low && b < low + n ? 13 : 0));
  CHECK(nested[0] == 0 && nested[1] == 0 && nested[2] == 3L * n);
  free(bins);
}

int main(void) {
  check(0, 1);
  check(40, 7);
  check(3, 140);
}
