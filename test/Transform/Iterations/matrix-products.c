// Products are recognised in each of their spellings, and give what the loops give.
// RUN: %check-run %s
// RUN: %cc -acc=gpu -fsyntax-only -Minfo=accel %s 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=Recognised
#include "both-ways.h"

static void textbook(int m, int n, int depth, const float *a, const float *b, float *c) {
#pragma acc parallel loop collapse(2) vector_length(64) if (on)
  // CHECK: [[@LINE+1]], Recognised a matrix product, for tiles of 128x128 iterations
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      float old = c[i * n + j], sum = 0;
      for (int k = 0; k < depth; k++)
        sum += a[i * depth + k] * b[k * n + j];
      c[i * n + j] = 2 * sum - old;
    }
}

// CHECK-LABEL: by_rows:
// CHECK: Recognised a matrix product, for tiles of 128x64 iterations
static void by_rows(int m, int n, int depth, double a[m][depth], double b[depth][n],
                    double c[m][n]) {
#pragma acc kernels if (on)
  for (int i = 0; i < m; i++) {
    for (int j = 0; j < n; j++)
      c[i][j] *= 3;
    for (int k = 0; k < depth; k++) {
      double scaled = 2 * a[i][k];
      for (int j = 0; j < n; j++)
        c[i][j] -= scaled * b[k][j];
    }
  }
}

// CHECK-LABEL: depth_outermost:
// CHECK: Recognised a matrix product
static void depth_outermost(int m, int n, int depth, const double *a, const double *b, double *c) {
#pragma acc kernels if (on)
  for (int k = depth - 1; k >= 0; k--)
    for (int j = 0; j < n; j++)
      for (int i = 0; i < m; i++)
        c[j * m + i] = c[j * m + i] + a[k * m + i] * b[j * depth + k];
}

// CHECK-LABEL: triangle:
// CHECK: Recognised a matrix product
static void triangle(int n, int depth, double a[n][depth], double b[n][depth], double c[n][n]) {
#pragma acc kernels if (on)
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      for (int k = 0; k < depth; k++)
        c[i][j] += a[j][k] * 2 * b[i][k] + b[j][k] * 2 * a[i][k];
}

// The directive on the loop over `k` does not keep the two nests apart.
// CHECK-LABEL: two_nests:
// CHECK: Recognised a matrix product
static void two_nests(int n, int depth, const double *a, double *c) {
  int k;
#pragma acc parallel if (on)
  {
#pragma acc loop
    for (int i = 0; i < n; i++)
#pragma acc loop
      for (int j = 0; j < n; j++)
        c[i * n + j] *= 2;
#pragma acc loop
    for (int i = 0; i < n; i++)
#pragma acc loop
      for (int j = 0; j < n; j++)
#pragma acc loop
        for (k = 0; k < depth; k++)
          c[i * n + j] += a[i * depth + k] * a[j * depth + k];
  }
}

// The rows of `a` that the condition leaves out do not exist.
// CHECK-LABEL: masked:
// CHECK: Recognised a matrix product
static void masked(int m, int n, int depth, const float *a, const float *b, float *c) {
#pragma acc parallel loop collapse(2) if (on)
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      float sum = 1;
      if (i % 3 == 0 && j != i) {
        for (int k = 0; k < depth; k++)
          sum += a[(i % 3 * 10000000L + i) * depth + k] * b[j * depth + k];
        for (int k = 1; k < depth; k += 2)
          sum -= b[j * depth + k] * a[k * m + i];
      } else {
        sum += 5;
      }
      c[i * n + j] = sum;
    }
}

// CHECK-LABEL: batches:
// CHECK: Recognised a matrix product
static void batches(int count, int n, const double *a, const double *b, double *c) {
  double total = 0;
#pragma acc parallel loop collapse(3) reduction(+ : total) if (on)
  for (int batch = 0; batch < count; batch++)
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) {
        double sum = 0;
        for (int k = 0; k < 35; k++)
          sum += a[(batch * n + i) * 35 + k] * b[k * n + j];
        total += c[(batch * n + i) * n + j] = sum;
      }
#pragma acc serial present(c[0 : 1]) if (on)
  c[0] = total;
}

// These only look like products.
static void others(int m, int n, int depth, const double *a, const double *b, double *c) {
  double total = 0;
#pragma acc parallel loop collapse(2) if (on)
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < depth; k++) {
        sum = k;
        sum += a[i * depth + k] * b[k * n + j];
      }
      c[i * n + j] = sum;
    }
#pragma acc parallel loop collapse(2) reduction(+ : total) if (on)
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < depth; k++)
        total += a[i * depth + k] * b[k * n + j];
#pragma acc parallel loop collapse(2) if (on)
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      double old = c[i * n + j];
      c[i * n + j] = total;
      for (int k = 0; k < depth; k++)
        c[i * n + j] += a[i * depth + k] * b[k * n + j];
      c[i * n + j] -= old;
    }
}

// CHECK-LABEL: tested_inside:
// CHECK: Recognised a matrix product
static void tested_inside(int n, int depth, const double *a, const double *b, double *c) {
#pragma acc kernels if (on)
  for (int j = 0; j < n; j++)
    for (int k = 0; k < depth; k++)
      for (int i = 0; i < n; i++)
        if (i >= j)
          c[j * n + i] = c[j * n + i] - b[j * depth + k] * a[k * n + i];
}

// CHECK-LABEL: through_rows:
// CHECK: Recognised a matrix product
static void through_rows(int n, int depth, const double *a, const double *b, double *c) {
#pragma acc parallel loop if (on)
  for (int i = 0; i < n; i++)
    for (int k = 0; k < depth; k++) {
      const double *row = b + k * n, factor = a[i * depth + k];
#pragma acc loop vector
      for (int j = 0; j < n; j++)
        c[i * n + j] += factor * row[j];
    }
}

// The sum keeps its lanes where there are few results.
// CHECK-LABEL: with_levels:
// CHECK: for when the outer loop is short
// CHECK: Recognised a matrix product
static void with_levels(int n, int depth, const double *a, const double *b, double *c) {
#pragma acc parallel loop gang if (on)
  for (int i = 0; i < n; i++)
#pragma acc loop worker
    for (int j = 0; j < n; j++) {
      double sum = 0;
#pragma acc loop vector reduction(+ : sum)
      for (int k = 0; k < depth; k++)
        sum += a[i * depth + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

int main(void) {
  enum { M = 520, N = 530, DEPTH = 19, SIZE = N * N };
  BOTH_WAYS(float, SIZE, textbook(M, N, DEPTH, a, b, c));
  BOTH_WAYS(double, SIZE, by_rows(M - 130, N - 190, DEPTH, (void *)a, (void *)b, (void *)c));
  BOTH_WAYS(double, SIZE, depth_outermost(M - 130, N - 130, 16, a, b, c));
  BOTH_WAYS(double, SIZE, triangle(390, DEPTH, (void *)a, (void *)b, (void *)c));
  BOTH_WAYS(double, SIZE, triangle(30, DEPTH, (void *)a, (void *)b, (void *)a));
  BOTH_WAYS(double, SIZE, two_nests(390, DEPTH, a, c));
  BOTH_WAYS(float, SIZE, masked(M, N, DEPTH, a, b, c));
  BOTH_WAYS(double, SIZE, batches(13, 70, a, b, c));
  BOTH_WAYS(double, SIZE, others(390, 340, 16, a, b, c));
  BOTH_WAYS(double, SIZE, tested_inside(390, DEPTH, a, b, c));
  BOTH_WAYS(double, SIZE, through_rows(390, DEPTH, a, b, c));
  BOTH_WAYS(double, SIZE, with_levels(390, DEPTH, a, b, c));
  BOTH_WAYS(double, SIZE, with_levels(5, 300, a, b, c));
}
