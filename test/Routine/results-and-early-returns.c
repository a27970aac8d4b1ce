// A parallel routine returns one value to its caller, from any return and inside any expression.
// RUN: %check-run %s
#include "check.h"
#include "../Execution/Inputs/shapes.h"

enum { ROWS = 11 };

#pragma acc routine vector
static int sum_below(int n) {
  if (n % 3 == 0)
    return -1;
  int sum = 0;
#pragma acc loop vector reduction(+:sum)
  for (int i = 0; i < n; i++)
    sum += i;
  return sum;
}

#pragma acc routine worker
static int sum_of_sums(int n) {
  int sum = 0;
#pragma acc loop worker reduction(+:sum)
  for (int j = 0; j < n; j++)
    sum += sum_below(10 * j);
  return sum;
}

static void check(int gangs, int workers, int lanes) {
  int mixed[ROWS], nested[ROWS], next[ROWS] = {0};
#pragma acc parallel loop gang worker num_gangs(gangs) num_workers(workers) vector_length(lanes)
  for (int r = 0; r < ROWS; r++)
    mixed[r] = r % 2 && sum_below(r) > 0 ? sum_below(50 + next[r]++) + sum_below(r) : 7;
#pragma acc parallel loop gang num_gangs(gangs) num_workers(workers) vector_length(lanes)
  for (int r = 0; r < ROWS; r++)
    nested[r] = sum_of_sums(r) + sum_below(4);
  for (int r = 0; r < ROWS; r++) {
    int taken = r % 2 && sum_below(r) > 0;
    CHECK_EQ(next[r], taken);
    CHECK_EQ(mixed[r], taken ? 1225 + sum_below(r) : 7);
    CHECK_EQ(nested[r], sum_of_sums(r) + 6);
  }
}

int main(void) { for_each_shape(check); }
