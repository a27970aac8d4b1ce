// Launch sizes are evaluated once, and sizes that the device lacks still give the right answer.
// RUN: %check-run %s
#include "check.h"

static int evaluations;
static int counted(int value) {
  evaluations++;
  return value;
}

static void check(int gangs, int workers, int lanes) {
  int visits[40][50] = {0};
  long total = 0;
  evaluations = 0;
#pragma acc parallel loop gang worker num_gangs(counted(gangs)) num_workers(counted(workers)) vector_length(counted(lanes)) reduction(+:total)
  for (int i = 0; i < 40; i++)
#pragma acc loop vector reduction(+:total)
    for (int j = 0; j < 50; j++)
      visits[i][j]++, total += j;
  CHECK_EQ(evaluations, 3);
  CHECK_EQ(total, 40 * 1225);
  for (int n = 0; n < 2000; n++)
    CHECK_EQ(visits[n / 50][n % 50], 1);
}

int main(void) {
  check(3, 1, 48);
  check(2, 3, 5);
  check(2, 7, 100);
  check(1, 64, 64);
  check(2, 1, 4096);
  check(2, 2000, 1);
  check(100, 1, 32);
}
