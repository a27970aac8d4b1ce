// Loops are interchanged, fused and distributed where the dependences allow it, and only there.
// RUN: %check-run %s
// RUN: %cc -acc=gpu -fsyntax-only -Minfo=accel %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=interchanged --implicit-check-not="Loop fused"
// RUN: %cc -acc=gpu -gpu=disable:reorder -fsyntax-only -Minfo=accel %s 2>&1 \
// RUN:   | not grep -E "interchanged|Loop fused"
#include "both-ways.h"

static void down_columns(int n, const int *c, int *x) {
#pragma acc kernels if (on)
  // CHECK: [[@LINE+1]], Loop interchanged with the parallel one at line [[@LINE+2]]
  for (int k = 1; k < n; k++)
    for (int i = 0; i < n; i++)
      x[k * n + i] += c[k * n + i] - x[(k - 1) * n + i];
}

// The bound of the last loop names a counter that has moved.
static void triangle(int n, const int *restrict a, int *restrict x) {
#pragma acc kernels if (on)
  // CHECK-COUNT-2: Loop interchanged
  for (int k = 0; k < n; k++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < (i < n / 2 ? i + 1 : n / 2); j++)
        x[i * n + j] -= a[k * n + i] * a[k * n + j];
}

// The planes of `x` lie apart as long as `k` stays within its extent, which the launcher tests.
static void planes(int n, int x[2][20][5][20]) {
  // CHECK: Testing at launch that {{.*}}n <= 20
#pragma acc kernels present(x[0 : 2]) if (on)
  for (int k = 0; k < n; k++)
    x[0][k][1][1] += x[1][k][1][1];
}

static void along_diagonals(int n, int *x) {
#pragma acc kernels if (on)
  for (int k = 1; k < n; k++)
    for (int i = 1; i < n; i++)
      x[k * n + i] += x[(k - 1) * n + i - 1];
}

static void neighbours(int n, const int *a, int *b, int *c) {
#pragma acc kernels if (on)
  {
    for (int i = 1; i < n; i++)
      b[i] = a[i] + 1;
    // CHECK: [[@LINE+1]], Loop fused with the one at line [[@LINE-2]]
    for (int i = 1; i < n; i++)
      c[i] = b[i] * 2;
    for (int i = 1; i < n; i++)
      b[i] = c[i - 1];
  }
}

// A row and a column miss each other only if one of them is out of range.
static void row_and_column(int p, int q, int *x) {
#pragma acc kernels if (on)
  {
    for (int i = 0; i < 40; i++)
      x[p * 40 + i] += 3;
    for (int i = 0; i < 40; i++)
      x[i * 40 + q] *= 2;
  }
}

static void listed_counters(int n, int *x) {
  int i = -1, j = -1;
#pragma acc data copy(i, j) if (on)
#pragma acc kernels if (on)
  // CHECK: [[@LINE+1]], Giving the loops counters of their own
  for (i = 0; i < n; i++)
    for (j = 0; j < n - 1; j++)
      x[i * n + j] += i - j;
  CHECK_EQ(i, n);
  CHECK_EQ(j, n > 0 ? n - 1 : -1);
}

// CHECK-LABEL: shared_counter:
// CHECK-NOT: serial kernel
// CHECK: Giving the loop a counter of its own
// CHECK-NOT: serial kernel
// CHECK-LABEL: main:
static void shared_counter(int n, int *restrict x) {
  int k;
#pragma acc kernels if (on)
  {
    for (k = 0; k < n; k++)
      x[k] = k;
    for (k = 1; k < n; k++)
      for (int i = 1; i < n; i++)
        x[k * n + i] += x[(k - 1) * n + i - 1];
  }
}

int main(void) {
  for (int n = 0; n < 100; n = 3 * n + 1) {
    const int cells = n * n + 1;
    BOTH_WAYS(int, cells, down_columns(n, a, b));
    BOTH_WAYS(int, cells, down_columns(n, a + 1, a));
    BOTH_WAYS(int, cells, triangle(n, a, b));
    BOTH_WAYS(int, cells, along_diagonals(n, a));
    BOTH_WAYS(int, n + 1, neighbours(n, a, b, c));
    BOTH_WAYS(int, n + 1, neighbours(n, a, b, b + 1));
    BOTH_WAYS(int, cells, listed_counters(n, a));
    BOTH_WAYS(int, cells, shared_counter(n, a));
  }
  BOTH_WAYS(int, 4000, planes(20, (void *)a));
  BOTH_WAYS(int, 40 * 40, row_and_column(3, 7, a));
}
