// A routine's loops use the levels that it declares, and the rest of it runs once a call.
// RUN: %check-run %s
#include "check.h"
#include "../Execution/Inputs/shapes.h"

enum { A = 4, B = 5, C = 70 };

#pragma acc routine vector
static void fill_row(int *row, int *calls, int value) {
  ++*calls;
#pragma acc loop vector
  for (int k = 0; k < C; k++)
    row[k] += value + k;
}

#pragma acc routine worker
static void fill_plane(int (*plane)[C], int *calls, int value) {
#pragma acc loop worker
  for (int j = 0; j < B; j++)
    fill_row(plane[j], &calls[j], value + j);
  calls[0] += plane[B - 1][C - 1] > 0 ? 10 : 0;
}

#pragma acc routine gang
static void fill_cube(int (*cube)[B][C], int (*calls)[B]) {
#pragma acc loop gang
  for (int i = 0; i < A; i++)
    fill_plane(cube[i], calls[i], i);
}

static void check(int gangs, int workers, int lanes) {
  int cube[A][B][C] = {0}, calls[A][B] = {0};
#pragma acc parallel num_gangs(gangs) num_workers(workers) vector_length(lanes)
  fill_cube(cube, calls);
  fill_cube(cube, calls);
  for (int i = 0; i < A; i++)
    for (int j = 0; j < B; j++) {
      CHECK_EQ(calls[i][j], j ? 2 : 22);
      for (int k = 0; k < C; k++)
        CHECK_EQ(cube[i][j][k], 2 * (i + j + k));
    }
}

int main(void) { for_each_shape(check); }
