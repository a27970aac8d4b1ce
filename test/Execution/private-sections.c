// Private sections have a size known only at run time, and need not start at element 0.
// RUN: %check-run %s
#include "check.h"

enum { ROWS = 20, C = 37 };

static void check(int low, int n) {
  int *scratch = calloc(low + n, sizeof *scratch), vla[n], by_gang[ROWS], by_lane[ROWS][C];
#pragma acc parallel loop gang private(scratch[low:n])
  for (int r = 0; r < ROWS; r++) {
#pragma acc loop vector
    for (int i = 0; i < n; i++)
      scratch[low + i] = r * i;
    by_gang[r] = scratch[low + n - 1] + scratch[low + n / 2];
  }
#pragma acc parallel loop gang worker
  for (int r = 0; r < ROWS; r++)
#pragma acc loop vector private(scratch[low:n], vla)
    for (int c = 0; c < C; c++) {
      for (int i = 0; i < n; i++)
        scratch[low + i] = r + i, vla[i] = c * i;
      by_lane[r][c] = scratch[low + c % n] + vla[r % n];
    }
  for (int r = 0; r < ROWS; r++) {
    CHECK_EQ(by_gang[r], r * (n - 1 + n / 2));
    for (int c = 0; c < C; c++)
      CHECK_EQ(by_lane[r][c], r + c % n + c * (r % n));
  }
  for (int i = 0; i < low + n; i++)
    CHECK_EQ(scratch[i], 0);
  free(scratch);
}

int main(void) {
  check(0, 1);
  check(1000, 75);
}
