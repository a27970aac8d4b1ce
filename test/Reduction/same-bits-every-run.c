// A floating-point sum has the same bits on every run, whatever order the blocks finish in.
// RUN: %check-run %s > %t.first
// RUN: env GANGWAY_EMULATOR_SEED=77 %t.emulate > %t.second
// RUN: diff %t.first %t.second
#include "check.h"

enum { N = 50000 };

static float sum_of_terms(void) {
  float sum = 0;
#pragma acc parallel loop reduction(+:sum)
  for (int i = 0; i < N; i++)
    sum += (i % 3 ? 1e4F : -2e4F) / (float)(1 + i % 977);
  return sum;
}

int main(void) {
  float first = sum_of_terms();
  for (int run = 0; run < 5; run++)
    CHECK_EQ(sum_of_terms(), first);
  printf("%a\n", first);
}
