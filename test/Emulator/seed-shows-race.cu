// A seed interrupts threads between accesses, in the same way on every run.
// RUN: env GANGWAY_EMULATOR_SEED=7 %run-kernel 1 256 1 > %t.first
// RUN: env GANGWAY_EMULATOR_SEED=7 %run-kernel 1 256 1 | diff - %t.first
// RUN: FileCheck %s < %t.first
// RUN: env GANGWAY_EMULATOR_SEED=x %run-kernel 1 256 1 2>&1 | FileCheck %s --check-prefix=BAD
// CHECK: atomic: 2560, plain: lost
// BAD: ignoring GANGWAY_EMULATOR_SEED=x: expected a number
#include "Inputs/kernel.h"

__global__ void test(int *data, int *) {
  if (threadIdx.x < 2)
    data[threadIdx.x] = 0;
  __syncthreads();
  for (int i = 0; i < 10; ++i) {
    atomicAdd(data, 1);
    ((volatile int *)data)[1] = ((volatile int *)data)[1] + 1;
  }
  __syncthreads();
  if (threadIdx.x == 0)
    printf("atomic: %d, plain: %s %d\n", data[0], data[1] < 2560 ? "lost" : "kept", data[1]);
}
