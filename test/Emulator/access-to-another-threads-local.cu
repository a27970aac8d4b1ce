// RUN: not %run-kernel 1 2 1 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *data, int *) {
  __shared__ int *published;
  int local = 1;
  if (threadIdx.x == 0)
    published = &local;
  __syncthreads();
  // CHECK: .cu:[[@LINE+1]]: kernel test reads {{.*}} a local variable of another thread
  data[threadIdx.x] = *published;
  __syncthreads();
}
