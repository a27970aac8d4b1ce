// Subscripts with run-time extents are split into their dimensions.
// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="Testing at launch"
void rows(int m, int n, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int j = 0; j < m; ++j)
    for (int i = 1; i < n; ++i)
      a[j * n + i] += a[j * n + i - 1];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the read of 'a[j * n + i - 1]'
  for (int j = 0; j < m; ++j)
    for (int i = 0; i < n; ++i)
      a[j * n + i] += a[j * n + i - 1];
}

void halo(int m, int n, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int j = 1; j <= m; ++j) {
    double *row = a + j * (n + 2);
    for (int i = 1; i <= n; ++i)
      row[i] = row[0] + row[n + 1];
  }
}

void three_dimensions(int nk, int nj, int ni, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int k = 0; k < nk; ++k)
    // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
    for (int j = 0; j < nj; ++j)
      // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
      for (int i = 0; i < ni; ++i)
        a[(k * nj + j) * ni + i] *= 2;
}

void elimination(int n, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the same place
  for (int k = 0; k < n; ++k)
    // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
    for (int i = k + 1; i < n; ++i)
      // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
      for (int j = k + 1; j < n; ++j)
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
}

void leading_dimension(int m, int n, int ld, double *a) {
  // CHECK: Testing at launch that {{.*}}ld
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int j = 0; j < m; ++j)
    for (int i = 0; i < n; ++i)
      a[j * ld + i] += 1;
}

double grid[100][200];
void declared_extents(int m, int n) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int j = 0; j < m; ++j)
    for (int i = 0; i < n; ++i)
      grid[j][i] += 1;
}
