// A copy along memory does not take the lanes from a nest whose other loops do far more work.
// RUN: %translate --dump=plan %s | FileCheck %s
void transform(int n, const double *restrict in, double *restrict work) {
#pragma acc parallel loop present(in[0 : n * n], work[0 : n * n])
  // CHECK: [[@LINE+1]]: #pragma acc loop gang, vector
  for (int j = 0; j < n; j++) {
    // CHECK: [[@LINE+1]]: #pragma acc loop seq
    for (int i = 0; i < n; i++)
      work[i * n + j] = in[j * n + i] + in[j * n + n - 1 - i];
    for (int pass = 0; pass < n; pass++)
      for (int i = 1; i < n; i++)
        work[i * n + j] += work[(i - 1) * n + j];
  }
}
