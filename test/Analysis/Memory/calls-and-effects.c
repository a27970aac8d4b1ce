// Calls are followed into their bodies; effects whose order shows keep a loop serial.
// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="Testing at launch"
#include <stdio.h>

static void scale_row(double *row, int n) {
  for (int i = 0; i < n; ++i)
    row[i] *= 2;
}
#pragma acc routine seq
double elsewhere(double *x);

void visible(int m, int n, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int j = 0; j < m; ++j)
    scale_row(a + j * n, n);
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the same place
  for (int j = 0; j < m; ++j)
    scale_row(a + j * n, n + 1);
}

void effects(int n, double *a, volatile int *flag) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}it calls a function whose body is not visible
  for (int i = 0; i < n; ++i)
    a[i] = elsewhere(&a[i]);
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}it prints
  for (int i = 0; i < n; ++i)
    printf("%f\n", a[i]);
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}it uses a volatile object
  for (int i = 0; i < n; ++i)
    a[i] = *flag;
}
