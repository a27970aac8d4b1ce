// Whole rows of static and variable-length arrays, and part of one row.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static void fill(int n, int m, double grid[n][m][3]) {
#pragma acc parallel loop collapse(2) copy(grid[1:n - 2][0:m][:])
  for (int i = 1; i < n - 1; i++)
    for (int j = 0; j < m; j++)
      grid[i][j][2] += i * m + j;
}

int main(void) {
  int a[6][10] = {0}, n = 5, m = 7;
#pragma acc data copy(a[2:3][:])
  {
    CHECK(acc_is_present(a[2], 3 * sizeof *a) && !acc_is_present(a[1], sizeof *a));
#pragma acc parallel loop collapse(2)
    for (int i = 2; i < 5; i++)
      for (int j = 0; j < 10; j++)
        a[i][j] = 1;
#pragma acc update self(a[3][2:4])
    CHECK(a[3][1] == 0 && a[3][2] == 1 && a[3][5] == 1 && a[3][6] == 0);
  }
#pragma acc serial copy(a[5:1][8:2])
  a[5][9] = 2;
  for (int k = 0; k < 60; k++)
    CHECK_EQ(a[k / 10][k % 10], k == 59 ? 2 : k >= 20 && k < 50);

  double (*grid)[m][3] = calloc(n, sizeof *grid);
  fill(n, m, grid);
  for (int k = 0; k < n * m; k++)
    CHECK_EQ(grid[k / m][k % m][2], k >= m && k < (n - 1) * m ? k : 0);
}
