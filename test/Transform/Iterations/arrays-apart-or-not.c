// A load moves ahead of a store only in the kernel that the overlap test guards.
// RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
// RUN: %translate -gpu=disable:fusion -I%S/../Inputs %s -o %t.out
// RUN: FileCheck %s --check-prefix=CUDA --input-file=%t.out/arrays-apart-or-not.cu
// CHECK: Testing at launch that to and from do not overlap
// CUDA: _gpu(
// CUDA: __restrict__ to
// CUDA: _gpu_2(
// CUDA-NOT: __restrict__
#include "check.h"

enum { N = 100 };

static void twice(int n, int *to, const int *from) {
#pragma acc parallel loop present(to[0:n], from[0:n])
  for (int i = 0; i < n; i++) {
    to[i] = from[i] + 1;
    to[i] *= from[i];
  }
}

int main(void) {
  int a[3 * N];
  for (int i = 0; i < 3 * N; i++)
    a[i] = i % N;
#pragma acc data copy(a)
  {
    twice(N, a + N, a);
    twice(N, a + 2L * N, a + 2L * N);
  }
  for (long i = 0; i < N; i++) {
    CHECK_EQ(a[N + i], (i + 1) * i);
    CHECK_EQ(a[2L * N + i], (i + 1) * (i + 1));
  }
}
