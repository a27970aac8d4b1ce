// RUN: %cc -acc=multicore -Minfo=accel %s -o %t 2>&1 | FileCheck %s
// RUN: %t
#include "check.h"

enum { N = 100000 };
static int a[N + 1], b[N];

// CHECK-LABEL: shift:
static void shift(int n, int *to, const int *from) {
#pragma acc kernels
  // CHECK: [[@LINE+2]], Generating Multicore code [on one thread if {{to and from|from and to}} overlap]
  // CHECK-NEXT: [[@LINE+1]], #pragma acc loop gang
  for (int i = 0; i < n; i++)
    to[i] = from[i] + 1;
}

// CHECK-LABEL: scalars:
static void scalars(void) {
  int i, last = 0, found = -1;
  long sum = 0, total[1] = {5};
#pragma acc kernels
  {
    // CHECK: [[@LINE+2]], Generating Multicore code
    // CHECK: Generating implicit reduction(+:sum)
    for (i = 0; i < N; i++) {
      last = b[i] + i;
      sum += last;
    }
    // CHECK: [[@LINE+1]], Loop is not parallelized: {{.*}}'a
    for (i = 1; i < N; i++)
      a[i] = a[i - 1] + 2;
#pragma acc loop independent
    // CHECK: [[@LINE+1]], Generating Multicore code
    for (i = 0; i < N; i++) {
      total[0] += 1;
      if (i == 77)
        found = i;
    }
  }
  CHECK_EQ(last, 2 * N - 1);
  CHECK_EQ(sum, (long)N * N);
  CHECK_EQ(a[N - 1], 2 * (N - 1));
  CHECK(found == 77 && total[0] == N + 5);
}

// CHECK-LABEL: main:
int main(void) {
  shift(N, a + 1, a);
  CHECK_EQ(a[N], N);
  shift(N, b, a);
  CHECK_EQ(b[N - 1], N);
  scalars();
  // CHECK: [[@LINE+1]], Running on one thread of the host: it is a serial construct
#pragma acc serial
  a[0] = 1;
  // CHECK: [[@LINE+1]], Running on one thread of the host: no loop in it is shared among gangs
#pragma acc parallel loop seq
  for (int i = 1; i < 4; i++)
    a[i] = 2 * a[i - 1];
  CHECK_EQ(a[3], 8);
}
