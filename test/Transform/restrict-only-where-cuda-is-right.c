// CUDA 13 miscompiles these kernels if all their pointers are `__restrict__`. Only a GPU shows the
// wrong values, so the test also reads the parameters.
// RUN: %check-run %s
// RUN: %translate -I%S/../Inputs %s -o %t.out
// RUN: FileCheck %s --input-file=%t.out/restrict-only-where-cuda-is-right.cu
#include "check.h"

enum { N = 64 };

// CHECK: scale_{{.*}}(const int *__restrict__ from,
static void scale(int *restrict to, const int *restrict from) {
#pragma acc parallel loop present(to[0:N], from[0:N])
  for (int i = 0; i < N; i++)
    to[i] = 2 * from[i];
}

// CHECK: choose_{{.*}}(int *__restrict__ a,
// CHECK: const int *b
static void choose(int *restrict a, const int *restrict b, int stored, int loaded, int takes_a) {
#pragma acc serial present(a[0:N], b[0:N])
  {
    a[stored] = a[loaded] + 5;
    a[0] = takes_a ? a[loaded] : b[loaded];
  }
}

// CHECK: walk_{{.*}}(int *a,
static void walk(int *restrict a, int n, int k) {
#pragma acc serial present(a[0:N])
  {
    int *next = a;
    for (int i = 0; i < n; i++, next++)
      *next = a[k] + 1;
  }
}

int main(void) {
  int a[N], b[N];
  for (int i = 0; i < N; i++)
    b[i] = i;
#pragma acc data create(a) copyin(b)
  {
    scale(a, b);
    choose(a, b, 3, 3, 1);
#pragma acc update self(a)
    CHECK_EQ(a[0], 11);
    walk(a, N, 1);
#pragma acc update self(a)
    for (int i = 0; i < N; i++)
      CHECK_EQ(a[i], i < 2 ? 3 : 4);
  }
}
