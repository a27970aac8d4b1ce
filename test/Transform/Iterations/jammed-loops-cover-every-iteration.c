// Loops and nests of which a thread takes several iterations, at sizes around the unroll factors.
// RUN: %check-run %s
// RUN: %translate --dump=plan %s | FileCheck %s
#include "check.h"

static void stream(int n, int *a) {
  long sum = 0;
  // CHECK: each thread takes 8 values of 'i' at a time, with wide loads
#pragma acc parallel loop copy(a[0:n]) reduction(+:sum) num_gangs(2)
  for (int i = 0; i < n; i++) {
    a[i] += i;
    sum += a[i];
  }
  CHECK_EQ(sum, (long)n * (n - 1) / 2);
}

static void interior(int rows, int columns, int *a) {
  // CHECK: each thread takes 8 values of 'j' at a time
#pragma acc parallel loop collapse(2) copy(a[0:rows * columns]) num_gangs(3)
  for (int j = 1; j < rows - 1; j++)
    for (int i = 1; i < columns - 1; i++)
      a[j * columns + i] += j + i;
  for (int j = 0; j < rows; j++)
    for (int i = 0; i < columns; i++)
      CHECK_EQ(a[j * columns + i], j && i && j < rows - 1 && i < columns - 1 ? j + i : 0);
}

static void transpose(int rows, int columns, int *to, const int *from) {
  // CHECK: each thread takes {{.*}}4 values of '{{[ij]}}'
#pragma acc parallel loop collapse(2) num_gangs(3) copy(to[0:rows * columns]) copyin(from[0:rows * columns])
  for (int j = 0; j < rows; j++)
    for (int i = 0; i < columns; i++)
      to[i * rows + j] += from[j * columns + i];
  for (int at = 0; at < rows * columns; at++)
    CHECK_EQ(to[at % columns * rows + at / columns], from[at]);
}

static void outer_products(int rows, int columns, int *c, const int *a) {
  int k;
  // CHECK: each thread takes 8 values of 'j' by 4 values of 'i' at a time
#pragma acc parallel loop collapse(2) num_gangs(3) copy(c[0:rows * columns]) copyin(a[0:rows * columns])
  for (int j = 0; j < rows; j++)
    for (int i = 0; i < columns; i++) {
      int sum = 0;
      for (k = 0; k < rows / 8; k++)
        sum += a[j * columns + k] * a[k * columns + i];
      c[j * columns + i] += sum;
    }
  for (int at = 0; at < rows * columns; at++) {
    int sum = 0;
    for (k = 0; k < rows / 8; k++)
      sum += a[at / columns * columns + k] * a[k * columns + at % columns];
    CHECK_EQ(c[at], sum);
  }
}

int main(void) {
  const int shapes[][2] = {{3, 3}, {10, 258}, {19, 289}, {67, 131}, {8, 256}};
  for (int s = 0; s < 5; s++) {
    int rows = shapes[s][0], columns = shapes[s][1], n = rows * columns;
    int *a = calloc(5 * (size_t)n, sizeof *a), *values = a + 4L * n;
    for (int at = 0; at < n; at++)
      values[at] = at % 97;
    stream(n, a);
    interior(rows, columns, a + n);
    transpose(rows, columns, a + 2L * n, values);
    outer_products(rows, columns, a + 3L * n, values);
    free(a);
  }
}
