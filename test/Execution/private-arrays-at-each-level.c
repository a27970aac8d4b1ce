// A private array belongs to the gang, worker or lane that runs its loop, and is shared below.
// RUN: %check-run %s
#include "check.h"
#include "Inputs/shapes.h"

enum { A = 5, B = 6, C = 40 };

static void check(int gangs, int workers, int lanes) {
  int out[A][B][C], of_gang[B], of_worker[C], of_lane[3] = {7, 7, 7};
#pragma acc parallel loop gang num_gangs(gangs) num_workers(workers) vector_length(lanes) private(of_gang)
  for (int i = 0; i < A; i++) {
    struct {
      int base, table[2];
    } local = {i, {1000, 2000}};
#pragma acc loop worker
    for (int j = 0; j < B; j++)
      of_gang[j] = 100 * i + j;
#pragma acc loop worker private(of_worker)
    for (int j = 0; j < B; j++) {
#pragma acc loop vector
      for (int k = 0; k < C; k++)
        of_worker[k] = of_gang[B - 1 - j] + k;
#pragma acc loop vector private(of_lane)
      for (int k = 0; k < C; k++) {
        for (int n = 0; n < 3; n++)
          of_lane[n] = of_worker[C - 1 - k] + n;
        out[i][j][k] = of_lane[k % 3] + local.base + local.table[k % 2];
      }
    }
  }
  CHECK_EQ(of_lane[1], 7);
  for (int i = 0; i < A; i++)
    for (int j = 0; j < B; j++)
      for (int k = 0; k < C; k++)
        CHECK_EQ(out[i][j][k], 101 * i + (B - 1 - j) + (C - 1 - k) + k % 3 + 1000 * (1 + k % 2));
}

int main(void) { for_each_shape(check); }
