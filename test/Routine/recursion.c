// Sequential routines may be recursive, directly or through each other.
// RUN: %check-run %s
#include "check.h"

#pragma acc routine seq
static int is_odd(int n);
static int is_even(int n) { return n == 0 || is_odd(n - 1); }
static int is_odd(int n) { return n != 0 && is_even(n - 1); }

static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
#pragma acc routine(fibonacci) seq

static int depth_sum(const int *outer, int depth) {
  int own[4] = {*outer + 1, depth, depth, depth};
  return depth ? depth_sum(own, depth - 1) + own[1 + depth % 3] : own[0];
}

int main(void) {
  int out[100];
#pragma acc parallel loop
  for (int i = 0; i < 100; i++)
    out[i] = fibonacci(i % 12) + 1000 * is_odd(i % 17) + depth_sum(&i, i % 60);
  for (int i = 0; i < 100; i++)
    CHECK_EQ(out[i], fibonacci(i % 12) + 1000 * (i % 17 % 2) + depth_sum(&i, i % 60));
}
