// One vector routine is called from gang code, worker code and `serial`, in kernels of different
// shapes, and changes its parameter.
// RUN: %check-run %s
#include "check.h"

#pragma acc routine vector
static void add(int *row, int n, int value) {
  value *= 2;
  row++, n--;
#pragma acc loop
  for (int i = 0; i < n; i++)
    row[i] += value;
  row[-1] += row[n - 1];
}

int main(void) {
  int rows[6][80] = {0};
#pragma acc data copy(rows)
  {
#pragma acc parallel loop gang num_workers(4) vector_length(32)
    for (int r = 0; r < 6; r++)
      add(rows[r], 80, 1);
#pragma acc parallel loop gang worker num_workers(2) vector_length(64)
    for (int r = 0; r < 6; r++)
      add(rows[r], 80, 10);
#pragma acc serial loop
    for (int r = 0; r < 6; r++)
      add(rows[r], 80, 100);
#pragma acc kernels loop independent
    for (int r = 0; r < 6; r++)
      add(rows[r], 80, 1000);
  }
  for (int n = 0; n < 480; n++)
    CHECK_EQ(rows[n / 80][n % 80], n % 80 ? 2222 : 2468);
}
