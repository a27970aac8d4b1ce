// RUN: not %run-kernel 1 1 1 2>&1 | FileCheck %s
#include "Inputs/kernel.h"

__global__ void test(int *data, int *host) {
  // CHECK: user.c:40: kernel test reads 4 bytes at {{.*}}, outside device memory
#line 40 "user.c"
  int value = __ldg(host);
  data[0] = value;
}
