// The copies of a jammed body are printed as short loops, where they follow a pattern.
// RUN: %translate %s -o %t && FileCheck %s < %t/copies-are-rerolled.cu

// CHECK-LABEL: void {{.*}}relax_
// CHECK: double value[8];
// CHECK-NEXT: #pragma unroll
// CHECK-NEXT: for (int copy = 0; copy < 8; copy++) {
// CHECK-NEXT: value[copy] = u[cell + (long)n * (copy - 1)] + u[cell + (long)n * copy + 1] +
// CHECK: v[cell + (long)n * copy] = value[copy];
void relax(int n, const double *restrict u, double *restrict v) {
#pragma acc parallel loop collapse(2) present(u[0 : n * n], v[0 : n * n])
  for (int j = 1; j < n; j++)
    for (int i = 0; i < n - 1; i++)
      v[j * n + i] = u[(j - 1) * n + i] + u[j * n + i + 1] + u[j * n + i];
}

// A thread takes a rectangle of iterations here.
// CHECK-LABEL: void {{.*}}distances_
// CHECK: int sum[32];
// CHECK: for (int row = 0; row < 8; row++) {
// CHECK: for (int column = 0; column < 4; column++) {
// CHECK-NOT: sum31
void distances(int n, const int *restrict a, const int *restrict b, int *restrict c) {
#pragma acc parallel loop collapse(2) present(a[0 : n * n], b[0 : n * n], c[0 : n * n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      int sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] ^ b[k * n + j];
      c[i * n + j] = sum;
    }
}
