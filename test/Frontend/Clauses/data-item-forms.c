// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static const int weights[3] = {1, 2, 3};

// A parameter that is declared as an array stands for all of it.
static void fill(int n, int m, int fixed[4], int grid[n][m]) {
#pragma acc parallel loop copyout(fixed, grid) copy(weights)
  for (int i = 0; i < n; i++) {
    fixed[i] = weights[i % 3];
    for (int j = 0; j < m; j++)
      grid[i][j] = i * m + j;
  }
}

int main(void) {
  int fixed[4], grid[4][5];
  fill(4, 5, fixed, grid);
  CHECK_EQ(fixed[2], 3);
  CHECK_EQ(grid[3][4], 19);

  int *p = fixed;
#pragma acc serial copy(p[2])
  p[2] += 10;
#pragma acc serial copy(*p)
  *p += 20;
#pragma acc serial copy(fixed[3 : ])
  fixed[3] += 30;
  CHECK_EQ(fixed[0] + fixed[2] + fixed[3], 65);

#pragma acc enter data copyin(p[0 : 4])
#pragma acc exit data delete (p)
  CHECK(!acc_is_present(fixed, sizeof fixed));
}
