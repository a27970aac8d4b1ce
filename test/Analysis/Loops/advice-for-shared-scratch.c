// A loop whose iterations all write the same elements is not told to call itself independent.
// RUN: %translate %s -o %t.out -Minfo=accel 2>&1 | FileCheck %s
void f(int n, const double *restrict a, double *restrict b, const int *restrict to) {
  double t[5];
  // CHECK: all iterations repeat the write to 't[k]' at line [[@LINE+4]]; {{.*}} 'private'
#pragma acc kernels present(a, b)
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < 5; k++)
      t[k] = a[i] * k;
    b[i] = t[1] + t[4];
  }

  // CHECK: Generating present
  // CHECK-NOT: not parallelized
  // CHECK: #pragma acc loop gang, vector
#pragma acc kernels loop present(a, b) private(t)
  for (int i = 0; i < n; i++) {
    for (int k = 0; k < 5; k++)
      t[k] = a[i] * k;
    b[i] = t[1] + t[4];
  }

  // CHECK: the write to 'b[place]' {{.*}} loop independent
#pragma acc kernels present(a, b, to)
  for (int i = 0; i < n; i++) {
    int place = to[i];
    b[place] = a[i];
  }
}
