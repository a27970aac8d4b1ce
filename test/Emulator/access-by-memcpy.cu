// RUN: not %run-kernel 1 1 1 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *data, int *host) {
  memcpy(host, data, threadIdx.x);
  // CHECK: .cu:[[@LINE+1]]: kernel test reads 600 bytes at {{.*}}, outside device memory
  memcpy(data, data + 150, 600);
}
