// A restrict pointer that is written loses the qualifier while two other pointers may alias. CUDA
// would otherwise copy `in[0]` to it through the read-only cache, and miss the store before.
// RUN: %translate -I%S/../../Inputs %s -o %t.out && cat %t.out/*.cu | FileCheck %s
// RUN: %check-run %s
#include "check.h"

// CHECK: _gpu(int *out, const int *in, int *copy)
static void step(int *restrict copy, int *out, const int *in) {
#pragma acc serial copy(out[0:1], copy[0:1])
  {
    out[0] = 2;
    copy[0] = in[0];
  }
}

int main(void) {
  int cell = 1, copy = 0;
  step(&copy, &cell, &cell);
  CHECK_EQ(copy, 2);
}
