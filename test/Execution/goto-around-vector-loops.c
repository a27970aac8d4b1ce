// A goto in single-lane code may skip a vector loop, or go back before one.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { ROWS = 6, C = 200 };
  int rows[ROWS][C] = {0};
#pragma acc parallel loop gang
  for (int r = 0; r < ROWS; r++) {
    if (r == 0)
      goto done;
  again:;
#pragma acc loop vector
    for (int c = 1; c < C; c++)
      rows[r][c] += c;
    if (++rows[r][0] < r)
      goto again;
  done:
    rows[r][0] += 100;
  }
  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < C; c++)
      CHECK_EQ(rows[r][c], c ? r * c : r + 100);
}
