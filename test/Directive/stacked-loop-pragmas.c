// RUN: %check-run %s
// RUN: %translate %s -fopenmp -o %t && FileCheck %s < %t/stacked-loop-pragmas.host.c
#include "check.h"

int main(void) {
  int a[64];
  // CHECK: {{^ *}}_Pragma("unroll 4")
#pragma unroll 4
#pragma acc parallel loop copyout(a)
  for (int i = 0; i < 64; i++)
    a[i] = i;
  // CHECK: {{^ *}}_Pragma("omp parallel for")
#ifdef _OPENACC
#pragma omp parallel for
#endif
#pragma acc parallel loop copy(a)
  for (int i = 0; i < 64; i++)
    a[i] *= 2;
#pragma acc parallel loop copy(a)
#pragma omp parallel for
  for (int i = 0; i < 64; i++) {
#pragma unroll
#pragma acc loop seq
    for (int k = 0; k < 3; k++)
      a[i] += k;
  }
  CHECK_EQ(a[63], 129);
}
