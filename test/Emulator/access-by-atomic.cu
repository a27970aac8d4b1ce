// RUN: not %run-kernel 1 1 1 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *, int *host) {
  // CHECK: .cu:[[@LINE+1]]: kernel test writes 4 bytes at {{.*}}, outside device memory
  atomicAdd(host, 1);
}
