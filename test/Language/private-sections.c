// RUN: %check-run %s
#include "check.h"

static void rows(int n, int columns) {
  int scratch[columns], table[2][columns], sums[n];
  for (int j = 0; j < columns; j++)
    table[0][j] = table[1][j] = j;
#pragma acc parallel loop gang private(scratch) firstprivate(table[1 : 1][ : ]) copyout(sums)
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < columns; j++)
      scratch[j] = i * table[1][j];
    sums[i] = scratch[1] + scratch[columns - 1];
  }
  for (int i = 0; i < n; i++)
    CHECK_EQ(sums[i], i * columns);
}

int main(void) { rows(20, 7); }
