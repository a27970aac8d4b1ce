// A program's own atomicAdd stays its own, beside one of CUDA's that it does not define.
// NOLINTFILE
// RUN: %check-run %s
#include "check.h"

template <class T> T *atomicAdd(T *total, T value) {
#pragma acc atomic
  *total += 10 * value;
  return total;
}

int main() {
  int totals[2] = {};
#pragma acc parallel loop
  for (int i = 0; i < 50; i++)
    atomicMax(atomicAdd(totals, 1) + 1, i);
  CHECK_EQ(totals[0], 500);
  CHECK_EQ(totals[1], 49);
}
