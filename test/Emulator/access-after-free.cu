// RUN: not %run-kernel 1 1 1 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *, int *) {
  CHECK(malloc(1 << 30) == nullptr);
  int *block = (int *)malloc(64);
  for (int round = 0; round < 2; ++round) {
    // CHECK: .cu:[[@LINE+1]]: kernel test writes 4 bytes at {{.*}}, outside device memory
    *block = round;
    free(block);
  }
}
