// Inner reductions whose levels the compiler picks, with empty rows, and down columns.
// RUN: %check-run %s
#include "check.h"

enum { ROWS = 150, WIDTH = 90 };

int main(void) {
  int start[ROWS + 1] = {0}, grid[ROWS][WIDTH], by_row[ROWS], by_column[WIDTH], largest = 0;
  for (int r = 0; r < ROWS; r++)
    start[r + 1] = start[r] + (r % 4 ? r % 9 : r == 100 ? 700 : 0);
  for (int n = 0; n < ROWS * WIDTH; n++)
    grid[n / WIDTH][n % WIDTH] = n;
#pragma acc parallel loop reduction(max:largest)
  for (int r = 0; r < ROWS; r++) {
    int sum = r;
#pragma acc loop reduction(+:sum)
    for (int e = start[r]; e < start[r + 1]; e++)
      sum += 2;
    by_row[r] = sum;
    largest = sum > largest ? sum : largest;
  }
#pragma acc parallel loop
  for (int c = 0; c < WIDTH; c++) {
    int sum = 0;
#pragma acc loop reduction(+:sum)
    for (int r = 0; r < ROWS; r++)
      sum += grid[r][c];
    by_column[c] = sum;
  }
  CHECK_EQ(largest, 1500);
  for (int r = 0; r < ROWS; r++)
    CHECK_EQ(by_row[r], r + 2 * (start[r + 1] - start[r]));
  for (int c = 0; c < WIDTH; c++)
    CHECK_EQ(by_column[c], ROWS * c + WIDTH * ROWS * (ROWS - 1) / 2);
}
