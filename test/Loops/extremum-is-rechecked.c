// RUN: %translate --dump=loops %s | FileCheck %s
#define MAX(x, y) ((x) > (y) ? (x) : (y))

double largest(const double *restrict a, double *restrict b, int n) {
  double most = 0, sum = 0;
  // CHECK:      bool most_saw_nan = false;
  // CHECK:      most_saw_nan = {{.*}}b[i] != b[i]
  // CHECK-NEXT: most = fmax(most, b[i]);
  // CHECK:      if (most_saw_nan) {
  // CHECK-NEXT:   double sum = 0.0;
  // CHECK:        most = most > b[i] ? most : b[i];
#pragma acc kernels
  for (int i = 0; i < n; i++) {
    b[i] = a[i] / 2;
    most = MAX(most, b[i]);
    sum += b[i];
  }
  // A second run of this one would halve its elements again.
  // CHECK-NOT: saw_nan
  // CHECK: dependences of
#pragma acc kernels
  for (int i = 0; i < n; i++) {
    b[i] /= 2;
    most = MAX(most, b[i]);
  }
  return most + sum;
}
