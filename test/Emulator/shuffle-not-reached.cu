// RUN: not %run-kernel 1 32 1 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *data, int *) {
  if (threadIdx.x != 7)
    // CHECK: .cu:[[@LINE+1]]: kernel test has a shuffle that not all {{.*}} reach: 31 of 32 do
    data[threadIdx.x] = __shfl_down_sync(~0u, 1, 1);
  __syncthreads();
}
