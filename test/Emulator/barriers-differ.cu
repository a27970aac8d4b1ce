// RUN: not %run-kernel 1 64 1 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *, int *) {
  // CHECK: has a barrier that not all threads reach: others wait at the one at {{.*}}.cu:
  if (threadIdx.x % 2)
    __syncthreads();
  else
    __syncthreads();
}
