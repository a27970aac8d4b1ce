// A `kernels` region means what its serial code does: each nest sees the one before, statements
// run once, and scalars are copied back.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { N = 3000 };
  int a[N], b[N], runs = 0, last = -1, limit = 0, i;
  long sum = 0;
#pragma acc kernels
  {
    runs++;
    for (int k = 0; k < N; k++)
      a[k] = k;
    int offset = a[N - 1] + runs;
    for (int step = 0; step < 3; step++) {
      for (int k = 0; k < N; k++)
        b[k] = a[N - 1 - k] + offset;
      for (int k = 0; k < N; k++)
        a[k] = b[k] - offset + step;
    }
    limit = a[N - 1] + 497;
    if (a[0] > 0)
      for (i = 0; i < limit; i++) {
        last = a[i];
        sum += last;
      }
    else
      runs = -100;
  }
  CHECK_EQ(runs, 1);
  CHECK_EQ(limit, 500);
  CHECK_EQ(i, 500);
  CHECK_EQ(last, N + 2 - 499);
  CHECK_EQ(sum, 500 * (N + 2) - 499 * 250);
  for (int k = 0; k < N; k++)
    CHECK_EQ(a[k], N + 2 - k);
}
