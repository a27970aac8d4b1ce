#define FILE_NUMBER 2
#include "library.h"

int offsets[4];
#pragma acc declare create(offsets)

static int helper(int i) { return 2 * i; }

#pragma acc routine seq
int shifted(int i) { return helper(i) + offsets[i % 4]; }

#pragma acc routine vector
int sum_shifted(int n) {
  int sum = 0;
#pragma acc loop vector reduction(+:sum)
  for (int i = 0; i < n; i++)
    sum += shifted(i);
  return sum;
}

int run_in_library(int value) { return run_here(value); }
