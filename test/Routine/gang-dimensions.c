// A gang routine takes the dimension that it names and those below, and leaves the rest.
// RUN: %check-run %s
#include "check.h"

#pragma acc routine gang(dim:1)
static void add_row(int *row, int value) {
#pragma acc loop gang(dim:1) vector
  for (int c = 0; c < 300; c++)
    row[c] += value;
}

int main(void) {
  int rows[7][300] = {0};
#pragma acc parallel loop gang(dim:2) num_gangs(2, 3)
  for (int r = 0; r < 7; r++)
    add_row(rows[r], r + 1);
  for (int n = 0; n < 2100; n++)
    CHECK_EQ(rows[n / 300][n % 300], n / 300 + 1);
}
