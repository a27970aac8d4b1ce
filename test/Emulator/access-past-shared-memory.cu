// RUN: not %run-kernel 1 9 1 32 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *, int *) {
  int *shared = (int *)gangway_emulated_dynamic_shared();
  // CHECK: .cu:[[@LINE+1]]: kernel test writes {{.*}} past the end of 32 bytes of shared memory
  shared[threadIdx.x] = 1;
}
