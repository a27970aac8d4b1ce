// Routines and declared globals link across files, while static functions and kernels of one name
// stay apart.
// RUN: %check-run %s %S/Inputs/library.c
#include "check.h"

#define FILE_NUMBER 1
#include "Inputs/library.h"

int run_in_library(int value);
static int helper(int i) { return -i; }

int main(void) {
  int single[8], sums[8];
  for (int i = 0; i < 4; i++)
    offsets[i] = 100 * i;
#pragma acc update device(offsets)
#pragma acc serial
  offsets[0] = 1000;
#pragma acc parallel loop gang
  for (int i = 0; i < 8; i++)
    single[i] = shifted(i) + helper(i), sums[i] = sum_shifted(40 * i);
  for (int i = 0; i < 8; i++) {
    CHECK_EQ(single[i], i + (i % 4 ? 100 * (i % 4) : 1000));
    CHECK_EQ(sums[i], 40 * i * (40 * i - 1) + 16000 * i);
  }
  CHECK(run_here(10) == 11 && run_in_library(10) == 12);
}
