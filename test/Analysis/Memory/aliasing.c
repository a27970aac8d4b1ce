// What may share memory, and what is left to a test at launch.
// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="Testing at launch"
void plain(int n, double *a, double *b) {
  // CHECK: Testing at launch that a and b do not overlap
#pragma acc kernels
  for (int i = 0; i < n; ++i)
    a[i] = b[i];
}

void restricted(int n, double *restrict a, double *b) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i)
    a[i] = b[i];
}

void derived_from_restricted(int n, double *restrict a) {
  double *next = a + 1;
  // CHECK: Testing at launch that a and next do not overlap
#pragma acc kernels
  for (int i = 0; i < n; ++i)
    a[i] = next[i];
}

// A loop may turn the ints of a block from malloc into doubles in place.
void types(int n, double *a, int *b) {
  // CHECK: {{ }}[[@LINE+3]]: Testing at launch that a and b do not overlap
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i)
    a[i] = b[i];
}

struct Body {
  double x, v;
};
void fields(int n, struct Body *p, struct Body *q) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i)
    p[i].x += q[i + 1].v;
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the read of 'p[i + 1].x'
  for (int i = 0; i < n; ++i)
    p[i].x += p[i + 1].x;
}

void rows(int m, int n, double **loose, double *restrict *restrict apart) {
#pragma acc kernels present(apart)
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int j = 0; j < m; ++j)
    for (int i = 0; i < n; ++i)
      apart[j][i] = j;
#pragma acc kernels present(loose)
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}may alias itself in another iteration
  for (int j = 0; j < m; ++j)
    for (int i = 0; i < n; ++i)
      loose[j][i] = j;
}
