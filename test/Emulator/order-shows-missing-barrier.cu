// With no seed, thread 0 runs neither first nor last.
// RUN: env GANGWAY_EMULATOR_SEED= %run-kernel 1 32 1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *, int *) {
  __shared__ int flag;
  if (threadIdx.x == 0)
    flag = 1;
  // CHECK: early
  // CHECK: late
  printf(flag == 1 ? "late\n" : "early\n");
}
