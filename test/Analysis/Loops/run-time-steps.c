// A step that is known only at run time spaces the iterations like the rows of a matrix.
// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="Testing at launch"
void tree(int n, double *a) {
#pragma acc kernels copy(a[0 : n])
  for (int s = 1; s < n; s *= 2)
    // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
    for (int i = 0; i + s < n; i += 2 * s)
      a[i] += a[i + s];
#pragma acc kernels copy(a[0 : n])
  for (int s = 1; s < n; s *= 2)
    // CHECK: {{ }}[[@LINE+1]]: {{.*}}the read of 'a[i + s]'
    for (int i = 0; i + s < n; i += s)
      a[i] += a[i + s];
}

void columns(int m, int n, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i)
    for (int at = i + n; at < m * n; at += n)
      a[at] += a[at - n];
}

void divided_counter(int m, int n, double *a) {
  // CHECK: implicit copy(a[:{{[mn]\*[mn]}}])
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int at = 0; at < m * n; ++at) {
    int j = at / n, i = at % n;
    a[j * n + i] = i;
  }
}
