// RUN: %run-kernel 2 8 5
// RUN: env GANGWAY_EMULATOR_SEED= %run-kernel 2 8 5
#include "Inputs/kernel.h"

// Each worker is a quarter of a warp, and the second warp has only eight lanes.
__global__ void test(int *, int *) {
  unsigned mask = 0xFFu << threadIdx.y % 4 * 8;
  for (unsigned round = 0; round <= threadIdx.y; ++round) {
    double sum = threadIdx.x + round;
    for (int flip = 4; flip > 0; flip /= 2)
      sum += __shfl_xor_sync(mask, sum, flip, 8);
    CHECK(sum == 28 + 8 * round);
  }
  CHECK(__shfl_sync(mask, threadIdx.x + threadIdx.y, 3, 8) == 3 + threadIdx.y);
  CHECK(__shfl_down_sync(mask, threadIdx.x, 2, 8) == threadIdx.x + (threadIdx.x < 6 ? 2 : 0));
  CHECK(__shfl_up_sync(mask, threadIdx.x, 2, 8) == threadIdx.x - (threadIdx.x < 2 ? 0 : 2));
  CHECK(__ballot_sync(~0u, threadIdx.x == 0) == (threadIdx.y < 4 ? 0x01010101 : 1));
}
