// Neighbouring lanes take the loop whose accesses are neighbours.
// RUN: %translate --dump=plan %s | FileCheck %s
void by_rows(int m, int n, const double *restrict a, double *restrict sums) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: #pragma acc loop gang
  for (int j = 0; j < m; ++j) {
    double sum = 0;
    // CHECK: {{ }}[[@LINE+1]]: #pragma acc loop {{.*}}vector
    for (int i = 0; i < n; ++i) {
      int at = j * n + i;
      sum += a[at];
    }
    sums[j] = sum;
  }
}

void by_columns(int m, int n, const double *restrict a, double *restrict sums) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: #pragma acc loop gang, vector
  for (int i = 0; i < n; ++i) {
    double sum = 0;
    // CHECK: {{ }}[[@LINE+1]]: #pragma acc loop seq
    for (int at = i; at < m * n; at += n)
      sum += a[at];
    sums[i] = sum;
  }
}
