// Within a gang, each loop and each single statement sees what those before it wrote, and
// overwrites nothing that they have yet to read.
// RUN: %check-run %s
#include "check.h"
#include "Inputs/shapes.h"

enum { ROWS = 5, C = 150, STEPS = 3 };

static void check(int gangs, int workers, int lanes) {
  int a[ROWS][C], b[ROWS][C], pivot[ROWS];
  for (int n = 0; n < ROWS * C; n++)
    a[n / C][n % C] = n % C;
#pragma acc parallel loop gang num_gangs(gangs) num_workers(workers) vector_length(lanes) create(b, pivot)
  for (int r = 0; r < ROWS; r++)
#pragma acc loop seq
    for (int step = 0; step < STEPS; step++) {
      int last = a[r][C - 1];
      pivot[r] = last + r;
#pragma acc loop worker
      for (int c = 0; c < C; c++)
        b[r][C - 1 - c] = a[r][c] + pivot[r];
      pivot[r] = -1;
#pragma acc loop vector
      for (int c = 0; c < C; c++)
        a[r][c] = b[r][C - 1 - c] - last + pivot[r];
      int first = a[r][0];
#pragma acc loop worker vector
      for (int c = 0; c < C; c++)
        a[r][c] += first - step * r + 1;
#pragma acc loop worker vector
      for (int c = C - 1; c >= 0; c--)
        a[r][c] -= first - step * r;
    }
  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < C; c++)
      CHECK_EQ(a[r][c], c + STEPS * r);
}

int main(void) { for_each_shape(check); }
