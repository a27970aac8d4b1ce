// RUN: not %run-kernel 1 1 1 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *data, int *) {
  // CHECK: .cu:[[@LINE+1]]: kernel test writes 8 bytes at {{.*}} misaligned: {{.*}} multiple of 8
  *(double *)(data + 1) = 1;
}
