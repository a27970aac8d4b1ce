// Levels that no clause states, each with its reason.
// RUN: %translate --dump=plan %s | FileCheck %s

// CHECK-LABEL: parallel in stencil
void stencil(int n, double *restrict out, const double *restrict in) {
#pragma acc parallel loop present(out[0:n * n], in[0:n * n])
  // CHECK: [[@LINE+2]]: #pragma acc loop gang, vector(256) collapse(2)
  // CHECK-NEXT: because neighbouring lanes take neighbouring values of 'i'
  for (int j = 1; j < n; j++)
#pragma acc loop
    for (int i = 1; i < n; i++)
      out[j * n + i] = in[j * n + i - 1] + in[(j - 1) * n + i];
}

// CHECK-LABEL: parallel in by_columns
void by_columns(int n, double *a) {
#pragma acc parallel loop collapse(2) present(a[0:n * n])
  // CHECK: because neighbouring lanes take neighbouring values of 'i'
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[j * n + i] = 0;
}

// CHECK-LABEL: parallel in row_sums
void row_sums(int n, double *restrict sums, const double *restrict a) {
#pragma acc parallel loop present(sums[0:n], a[0:n * n])
  // CHECK: [[@LINE+2]]: #pragma acc loop gang, worker
  // CHECK-NEXT: because an inner loop walks along memory
  for (int j = 0; j < n; j++) {
    double sum = 0;
#pragma acc loop reduction(+:sum)
    // CHECK: [[@LINE+1]]: #pragma acc loop vector
    for (int i = 0; i < n; i++)
      sum += a[j * n + i];
    sums[j] = sum;
  }
}

// CHECK-LABEL: parallel in column_sums
void column_sums(int n, double *restrict sums, const double *restrict a) {
#pragma acc parallel loop present(sums[0:n], a[0:n * n])
  // CHECK: [[@LINE+1]]: #pragma acc loop gang, vector(256)
  for (int i = 0; i < n; i++) {
    double sum = 0;
#pragma acc loop reduction(+:sum)
    // CHECK: [[@LINE+3]]: #pragma acc loop seq
    // CHECK: Generating NVIDIA GPU code for when the outer loop is short
    // CHECK: [[@LINE+1]]: #pragma acc loop vector
    for (int j = 0; j < n; j++)
      sum += a[j * n + i];
    sums[i] = sum;
  }
}

// CHECK-LABEL: parallel in gang_scratch
void gang_scratch(int n, int *out) {
  int scratch[2];
#pragma acc parallel private(scratch) present(out[0:n])
#pragma acc loop
  // CHECK: [[@LINE+2]]: #pragma acc loop gang /*
  // CHECK-NEXT: because its iterations use data that is private to the gang
  for (int i = 0; i < n; i++) {
    scratch[i % 2] = i;
    out[i] = scratch[i % 2];
  }
}
