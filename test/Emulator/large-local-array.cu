// RUN: %run-kernel 2 64 1
// RUN: env GANGWAY_EMULATOR_SEED= %run-kernel 2 64 1
#include "Inputs/kernel.h"

__global__ void test(int *, int *) {
  volatile int local[100000];
  for (unsigned i = 0; i < 100000; i += 999)
    local[i] = threadIdx.x + i;
  __syncthreads();
  for (unsigned i = 0; i < 100000; i += 999)
    CHECK(local[i] == threadIdx.x + i);
}
