// All of a worker's lanes follow the branches that its single lane takes, while its neighbours
// take others.
// RUN: %check-run %s
#include "check.h"
#include "Inputs/shapes.h"

enum { ROWS = 14, C = 70 };

static void run(int on_device, int gangs, int workers, int lanes, int (*rows)[C]) {
#pragma acc parallel loop gang worker if(on_device) num_gangs(gangs) num_workers(workers) vector_length(lanes) copy(rows[0:ROWS])
  for (int r = 0; r < ROWS; r++) {
    int *row = rows[r], rounds = 0;
    if (r == 5)
      continue;
    while (row[C - 1] < 10 * r) {
      if (++rounds == 3 && r % 2)
        break;
#pragma acc loop vector
      for (int c = 0; c < C; c++)
        row[c] += rounds + c % 7;
      if (row[C - 2] % 2)
        continue;
      row[0] += 100;
    }
    switch (row[3]++ % 3) {
    case 0:
#pragma acc loop vector
      for (int c = 0; c < C; c++)
        row[c] *= 2;
      // fall through
    case 1:
      row[1] -= row[C - 3];
      break;
    default:
      do {
#pragma acc loop vector
        for (int c = 0; c < r; c++)
          row[c]--;
      } while (--rounds > 0);
    }
    row[2] += rounds;
  }
}

static void check(int gangs, int workers, int lanes) {
  int got[ROWS][C] = {0}, want[ROWS][C] = {0};
  run(1, gangs, workers, lanes, got);
  run(0, gangs, workers, lanes, want);
  CHECK(want[ROWS - 1][C - 1] > 0);
  for (int n = 0; n < ROWS * C; n++)
    CHECK_EQ(got[n / C][n % C], want[n / C][n % C]);
}

int main(void) { for_each_shape(check); }
