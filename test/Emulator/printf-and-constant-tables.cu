// RUN: %run-kernel 1 1 1 | FileCheck %s
#include "Inputs/kernel.h"

__constant__ const char *const names[] = {"zero", "one"};

__global__ void test(int *data, int *) {
  char *text = (char *)data;
  for (int i = 0; i < 5; ++i)
    text[i] = names[threadIdx.x][i];
  double fraction = frexp(8.0, data + 4);
  // CHECK: zero 0.5 4 1.78{{[0-9]*}}e+127
  printf("%s %g %d %g\n", text, fraction, data[4], ((double *)data)[9]);
}
