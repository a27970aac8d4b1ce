// RUN: %translate --dump=plan %s | FileCheck %s
void simple(int n, double *restrict a, const double *restrict b) {
  // CHECK-LABEL: in simple
  // CHECK-DAG: implicit copy(a[:n])
  // CHECK-DAG: implicit copyin(b[1:n])
#pragma acc parallel loop
  for (int i = 0; i < n; ++i)
    a[i] = b[i + 1];
}

void unbounded(int n, double *restrict a, const int *restrict to, double *kept, double **table) {
  // CHECK-LABEL: in unbounded
  // CHECK-DAG: implicit present(a)
  // CHECK-DAG: implicit present(kept)
#pragma acc parallel loop
  for (int i = 0; i < n; ++i) {
    a[to[i]] = kept[i];
    table[i] = kept + i;
  }
}
