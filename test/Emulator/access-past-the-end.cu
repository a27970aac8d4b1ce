// RUN: not %run-kernel 3 128 1 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *data, int *) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= 256)
    // CHECK: access-past-the-end.cu:[[@LINE+3]]: kernel test writes 4 bytes
    // CHECK-SAME: outside device memory: that is offset 1024 in a block of 1024 bytes
    // CHECK-SAME: (thread (0,0,0) of block (2,0,0))
    data[i] = 1;
}
