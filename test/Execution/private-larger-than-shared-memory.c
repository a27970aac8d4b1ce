// A gang's private array may be larger than a block's shared memory.
// RUN: %check-run %s
#include "check.h"

enum { ROWS = 5, N = 40000 };

int main(void) {
  static double scratch[N];
  double sums[ROWS];
#pragma acc parallel loop gang private(scratch)
  for (int r = 0; r < ROWS; r++) {
    double sum = 0;
#pragma acc loop vector
    for (int i = 0; i < N; i++)
      scratch[i] = r + i;
#pragma acc loop vector reduction(+:sum)
    for (int i = 0; i < N; i++)
      sum += scratch[N - 1 - i] - i;
    sums[r] = sum;
  }
  for (int r = 0; r < ROWS; r++)
    CHECK_EQ(sums[r], r * N);
}
