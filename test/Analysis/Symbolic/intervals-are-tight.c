// Constant bounds tell two subscripts apart exactly when no iteration closes the gap.
// RUN: %translate --dump=plan %s | FileCheck %s
int a[1000];

void shifts(void) {
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < 100; i++)
    a[i + 100] = a[i];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}may touch the same place
  for (int i = 0; i < 100; i++)
    a[i + 99] = a[i];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = -50; i < 50; i++)
    a[500 - 2 * i] = a[352 + i];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}may touch the same place
  for (int i = -50; i < 50; i++)
    a[500 - 2 * i] = a[354 + i];
}
