// `update` moves the named elements and no others, rectangles included.
// RUN: %check-run %s
#include "check.h"
#include "Inputs/probe.h"

int main(void) {
  int a[10] = {0}, grid[4][5] = {0}, absent[2] = {1, 1}, no = 0;
  struct {
    int x, y;
  } point = {0, 0};
#pragma acc data copyin(a, grid, point)
  {
    a[2] = a[3] = a[4] = point.x = point.y = 1;
#pragma acc update device(a[3:1], point.y)
#pragma acc update device(a) if(no)
#pragma acc update self(absent) device(a[9]) if_present
    CHECK(on_device(&a[2]) == 0 && on_device(&a[3]) == 1 && on_device(&a[4]) == 0);
    CHECK(on_device(&point.x) == 0 && on_device(&point.y) == 1);
#pragma acc update host(a[:3])
    CHECK(a[2] == 0 && a[4] == 1);

#pragma acc parallel loop
    for (int n = 0; n < 20; n++)
      grid[n / 5][n % 5] = 7;
#pragma acc update self(grid[1:2][2:2])
    for (int r = 0; r < 4; r++)
      for (int c = 0; c < 5; c++)
        CHECK_EQ(grid[r][c], r >= 1 && r < 3 && c >= 2 && c < 4 ? 7 : 0);
  }
}
