// Sections with lower bounds, several dimensions, rows behind pointers, and no elements.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int grid[6][5] = {{0}}, *rows[4], *none = NULL, empty = 0;
  for (int i = 0; i < 4; ++i)
    rows[i] = calloc(5, sizeof(int));
  int **table = rows;
#pragma acc parallel loop copy(grid[2:2][0:5], table[1:3][2:3]) copyin(none[0:empty])
  for (int j = 2; j < 5; ++j) {
    grid[3][j] = j;
    table[3][j] = none ? -1 : j;
  }
  CHECK(grid[3][4] == 4 && grid[2][4] == 0);
  CHECK(rows[3][4] == 4 && rows[3][1] == 0 && rows[1][2] == 0);
}
