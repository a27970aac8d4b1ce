// A gang's or a worker's scalar is one object: what one iteration of a vector loop stores through
// its address, or atomically, is there after the loop.
// RUN: %check-run %s
#include "check.h"
#include "Inputs/shapes.h"

enum { ROWS = 9, C = 100 };

static void check(int gangs, int workers, int lanes) {
  int out[ROWS][3];
#pragma acc parallel loop gang worker num_gangs(gangs) num_workers(workers) vector_length(lanes)
  for (int r = 0; r < ROWS; r++) {
    int count = 0, found = -1, flag = 0, *where = &found;
#pragma acc loop vector
    for (int c = 0; c < C; c++) {
      if (c % (r + 1) == 0) {
#pragma acc atomic
        count++;
      }
      if (c == 11 * r)
        *where = c;
      if (c == C - 1 - r)
        flag = r + 1;
    }
    out[r][0] = count, out[r][1] = found, out[r][2] = flag;
  }
  for (int r = 0; r < ROWS; r++) {
    CHECK_EQ(out[r][0], (C + r) / (r + 1));
    CHECK_EQ(out[r][1], 11 * r);
    CHECK_EQ(out[r][2], r + 1);
  }
}

int main(void) { for_each_shape(check); }
