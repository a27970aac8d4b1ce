// A parameter that is declared as an array stands for the array in `private` and `reduction`.
// RUN: %check-run %s
#include "check.h"

static void add_up(double sums[4], int work[2]) {
#pragma acc parallel loop reduction(+ : sums) private(work)
  for (int i = 0; i < 50; i++) {
    work[i % 2] = 2;
    work[1 - i % 2] = 0;
    sums[i % 4] += work[i % 2];
  }
}

int main(void) {
  double sums[4] = {1};
  int work[2] = {7, 7};
  add_up(sums, work);
  CHECK(sums[0] == 27 && sums[3] == 24);
}
