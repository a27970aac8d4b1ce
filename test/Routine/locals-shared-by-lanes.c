// The lanes of a vector routine share its local arrays, and those that its caller passes.
// RUN: %check-run %s
#include "check.h"
#include "../Execution/Inputs/shapes.h"

enum { ROWS = 10, C = 45 };

#pragma acc routine vector
static void reverse(int *row) {
  int copy[C];
#pragma acc loop vector
  for (int c = 0; c < C; c++) copy[c] = row[c];
#pragma acc loop vector
  for (int c = 0; c < C; c++) row[c] = copy[C - 1 - c];
}

static void check(int gangs, int workers, int lanes) {
  int out[ROWS][C];
  // The loop has no level of its own, so it must leave the lanes to the routine.
#pragma acc parallel loop num_gangs(gangs) num_workers(workers) vector_length(lanes)
  for (int r = 0; r < ROWS; r++) {
    int row[C];
#pragma acc loop seq
    for (int c = 0; c < C; c++)
      row[c] = 100 * r + c;
    reverse(row);
#pragma acc loop seq
    for (int c = 0; c < C; c++)
      out[r][c] = row[c];
  }
  for (int n = 0; n < ROWS * C; n++)
    CHECK_EQ(out[n / C][n % C], 100 * (n / C) + C - 1 - n % C);
}

int main(void) { for_each_shape(check); }
