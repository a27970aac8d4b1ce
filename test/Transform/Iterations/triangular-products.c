// A sum whose bounds depend on the row or the column goes through tiles for the trips that a tile's
// iterations have in common. Each iteration adds the others by itself.
// RUN: %check-run %s
// RUN: %cc -acc=gpu -fsyntax-only -Minfo=accel %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=Recognised
#include "both-ways.h"

#include <math.h>

// CHECK-LABEL: lower:
// CHECK: Recognised a matrix product
static void lower(int n, int m, const double *a, const double *b, double *c) {
#pragma acc parallel loop collapse(2) if (on)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++) {
      double sum = 1;
      for (int k = 0; k <= i; k++)
        sum += a[i * n + k] * b[k * m + j];
      c[i * m + j] = 2 * sum;
    }
}

// CHECK-LABEL: upper_by_rows:
// CHECK: Recognised a matrix product
static void upper_by_rows(size_t n, size_t m, const double *a, const double *b, double *c) {
#pragma acc kernels copyin(a[0 : n * n], b[0 : n * m]) copy(c[0 : n * m]) if (on)
  for (size_t i = 0; i < n; i++)
    for (size_t j = 0; j < m; j++)
      for (size_t k = i + 1; k < n; k++)
        c[i * m + j] -= a[i * n + k] * b[k * m + j];
}

// Both bounds move, some sums are empty, and some iterations make none.
// CHECK-LABEL: between:
// CHECK: Recognised a matrix product
static void between(int m, int n, const float *a, const float *b, float *c) {
#pragma acc parallel loop collapse(2) if (on)
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      int first = i - 3;
      if (i >= 3 && j % 5 != 0)
        for (int k = first; k < j; k++)
          c[i * n + j] += a[i * n + k] * b[k * n + j] - a[k * m + i] * b[j];
    }
}

// The sum reads what the same iteration has stored.
// CHECK-LABEL: reads_own_store:
static void reads_own_store(int n, double *a, const double *b, double *c) {
#pragma acc parallel loop collapse(2) if (on)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = i; k < i + (i == j); k++) {
        a[i * n + k] = 1;
        c[i * n + j] += a[i * n + k] * b[k * n + j];
      }
}

// What lies outside the triangle takes no part, not even as a factor of zero.
static void skips_other_half(int n, int m) {
  double *a = malloc(sizeof(double[n][n])), *b = malloc(sizeof(double[n][m]));
  double *c = malloc(sizeof(double[n][m]));
  for (int i = 0; i < n * n; i++)
    a[i] = i % n <= i / n ? 1 : NAN;
  for (int i = 0; i < n * m; i++)
    b[i] = i / m == n - 2 ? INFINITY : 1;
  on = 1;
  lower(n, m, a, b, c);
  for (int i = 0; i < n * m; i++)
    CHECK(c[i] == (i / m < n - 2 ? 2 * (i / m + 2) : INFINITY));
  free(a), free(b), free(c);
}

int main(void) {
  enum { N = 1030, M = 130, SIZE = N * N };
  BOTH_WAYS(double, SIZE, lower(N, M, a, b, c));
  BOTH_WAYS(double, SIZE, lower(70, M, a, b, c));
  BOTH_WAYS(double, SIZE, upper_by_rows(N, M, a, b, c));
  BOTH_WAYS(float, SIZE, between(260, N, a, b, c));
  BOTH_WAYS(double, SIZE, reads_own_store(40, a, b, c));
  skips_other_half(N, M);
}
