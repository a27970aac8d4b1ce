// An inner reduction may repeat under a condition, change its operator, and feed the next one.
// RUN: %check-run %s
#include "check.h"
#include "../Execution/Inputs/shapes.h"

enum { ROWS = 10, C = 50 };

static void run(int on_device, int gangs, int workers, int lanes, long *out) {
#pragma acc parallel loop gang worker if(on_device) num_gangs(gangs) num_workers(workers) vector_length(lanes) copyout(out[0:ROWS])
  for (int r = 0; r < ROWS; r++) {
    long x = r;
    char flag = 0;
    while (x < 300 * r) {
      long before = x;
#pragma acc loop vector reduction(+:x) reduction(|:flag)
      for (int c = 0; c < C; c++)
        x += before % 7 + c % 3, flag |= c == before % 60;
    }
    if (r % 3) {
#pragma acc loop vector reduction(min:x)
      for (int c = 0; c < r; c++)
        x = 2000 - c < x ? 2000 - c : x;
    }
    out[r] = 2 * x + flag;
  }
}

static void check(int gangs, int workers, int lanes) {
  long got[ROWS], want[ROWS];
  run(1, gangs, workers, lanes, got);
  run(0, gangs, workers, lanes, want);
  CHECK_EQ(want[8] / 2, 1993);
  for (int r = 0; r < ROWS; r++)
    CHECK_EQ(got[r], want[r]);
}

int main(void) { for_each_shape(check); }
