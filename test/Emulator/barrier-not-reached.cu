// RUN: not %run-kernel 1 64 1 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *, int *) {
  if (threadIdx.x < 40)
    // CHECK: .cu:[[@LINE+1]]: kernel test has a barrier that not all threads reach: 40 of 64 do
    __syncthreads();
}
