// Each parallel loop stands beside the nearest one that is not.
// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="Testing at launch"
void shifts(int n, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i)
    a[i] = a[i] + a[i + n];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the write to 'a[i]' at line [[@LINE+2]] and the read of 'a[i + 1]'
  for (int i = 0; i < n; ++i)
    a[i] = a[i] + a[i + 1];
}

void parities(int n, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 1; i < n; i += 2)
    a[i] = a[i - 1] + a[i + 1];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the read of 'a[i + 2]'
  for (int i = 1; i < n; i += 2)
    a[i] = a[i - 1] + a[i + 2];
}

void reversals(int n, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n / 2; ++i)
    a[i] = a[n - 1 - i];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the read of 'a[n - 1 - i]'
  for (int i = 0; i < n; ++i)
    a[i] = a[n - 1 - i];
}

void guards(int n, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i)
    if (i > 0)
      a[i] = a[0];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the read of 'a[0]'
  for (int i = 0; i < n; ++i)
    if (i > 0 || a[i] < 0)
      a[i] = a[0];
}

void indirection(int n, double *restrict a, const double *restrict b, const int *restrict to) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i)
    a[i] = b[to[i]];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the write to 'a[to[i]]'
  for (int i = 0; i < n; ++i)
    a[to[i]] = b[i];
}

void conversions(int n, double *a) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i)
    a[(unsigned long)i] = i;
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}the same place
  for (int i = 0; i < n; ++i)
    a[(unsigned char)i] = i;
}

void run_time_distance(int n, int k, double *a) {
  // CHECK: Testing at launch that {{.*}}k
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i)
    a[i] = a[i + k];
}
