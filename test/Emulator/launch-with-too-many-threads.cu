// RUN: not %run-kernel 1 128 9 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

// CHECK: cannot launch kernel test with 1152 threads in a block: CUDA allows 1 to 1024
__global__ void test(int *, int *) {}
