// A vector routine may call itself between its loops.
// RUN: %check-run %s
#include "check.h"

#pragma acc routine vector
static void fold(int *row, int n) {
  if (n == 1)
    return;
#pragma acc loop vector
  for (int i = 0; i < n / 2; i++)
    row[i] += row[n / 2 + i];
  fold(row, n / 2);
}

int main(void) {
  int rows[3][256];
  for (int n = 0; n < 768; n++)
    rows[n / 256][n % 256] = n / 256 + 1;
#pragma acc parallel loop gang
  for (int r = 0; r < 3; r++)
    fold(rows[r], 256);
  for (int r = 0; r < 3; r++)
    CHECK_EQ(rows[r][0], 256 * (r + 1));
}
