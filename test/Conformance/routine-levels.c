// Routines at each level, with recursion, bind and nohost.
// RUN: %check-run %s
#include "check.h"

#pragma acc routine seq
static int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

#pragma acc routine seq nohost
static int on_device(void) { return 1; }

#pragma acc routine seq bind(on_device)
static int weight(void) { return 0; }

#pragma acc routine vector
static int row_sum(int n) {
  int sum = 0;
#pragma acc loop vector reduction(+:sum)
  for (int i = 0; i < n; ++i)
    sum += weight() * factorial(i % 4);
  return sum;
}

#pragma acc routine worker
static void fill_plane(int *plane) {
  plane[5] += 1;
#pragma acc loop worker
  for (int w = 0; w < 5; ++w)
    plane[w] += row_sum(40 * w);
}

#pragma acc routine gang
static void fill(int (*planes)[6]) {
#pragma acc loop gang
  for (int g = 0; g < 3; ++g)
    fill_plane(planes[g]);
}

int main(void) {
  int planes[3][6] = {{0}};
#pragma acc parallel num_gangs(2) num_workers(2) vector_length(32)
  fill(planes);
  CHECK_EQ(weight(), 0);
  for (int g = 0; g < 3; ++g)
    for (int w = 0; w < 6; ++w)
      CHECK_EQ(planes[g][w], w < 5 ? 100 * w : 1);
}
