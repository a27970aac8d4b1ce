// After a loop of one trip, the optimiser loads either threadIdx or blockDim through one pointer.
// That is no stray access.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  double b[3] = {1, 2, 3};
  int t;
#pragma acc parallel loop private(t)
  for (int i = 0; i < 1; i++) {
    t = (int)b[i];
#pragma acc loop vector reduction(+:t)
    for (int k = 0; k < 1; k++)
      t += 2;
    t %= 101;
    if (b[i] > 0)
      b[i] = 7;
  }
  CHECK_EQ(b[0], 7);
}
