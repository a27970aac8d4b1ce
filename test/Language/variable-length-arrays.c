// RUN: %check-run %s -Wno-pointer-arith
#include "on_both.h"

static double corner(int rows, int columns, double m[rows][columns]) {
  return m[rows - 1][columns - 1];
}

static void local(int n) {
  double m[n][n + 1];
  int cube[2][n][3];
  n = 100;
  assert(sizeof m == 12 * sizeof(double) && sizeof m[0] == 4 * sizeof(double));
  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 4; j++)
      m[i][j] = 10 * i + j;
  double (*row)[sizeof m[0] / sizeof m[0][0]] = m;
  row++;
  assert((*row)[2] == 12 && row - m == 1 && (row + 1)[0][1] == 21 && corner(3, 4, m) == 23);
  cube[1][2][1] = 7;
  assert(((int *)cube)[16] == 7 && sizeof cube[0] == 9 * sizeof(int));
}

static void from_the_host(int rows, int columns) {
  typedef int line[columns];
  int grid[rows][columns], storage[rows * columns];
  int (*view)[rows][columns] = (void *)storage;
  int width = columns;
  columns = 1; // The types keep the extent that they were made with.
#pragma acc parallel loop copyout(grid, view[0 : 1])
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < width; j++) {
      grid[i][j] = 10 * i + j;
      (*view)[i][j] = sizeof(line);
    }
  CHECK_EQ(grid[2][3], 23);
  CHECK_EQ(storage[rows * width - 1], width * sizeof(int));
}

int main(void) {
  ON_BOTH(local(3));
  from_the_host(3, 5);
}
