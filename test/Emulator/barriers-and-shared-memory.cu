// RUN: %run-kernel 5 16 8
// RUN: env GANGWAY_EMULATOR_SEED= %run-kernel 5 16 8
#include "Inputs/kernel.h"

__global__ void test(int *, int *) {
  __shared__ float partial[128];
  unsigned me = threadIdx.y * blockDim.x + threadIdx.x;
  CHECK(partial[me] > 1e16);
  CHECK(__isShared(partial) && __isLocal(&me));
  partial[me] = me;
  for (unsigned half = 64; half > 0; half /= 2) {
    __syncthreads();
    if (me < half)
      partial[me] += partial[me + half];
  }
  CHECK(__syncthreads_count(me % 4 == 0) == 32);
  CHECK(partial[0] == 127 * 64);
  CHECK(__syncthreads_or(me == 5) && !__syncthreads_and(me != 5));
}
