// A scalar from outside is private if no iteration can read what another left in it.
// NOLINTBEGIN(bugprone-switch-missing-default-case)
// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="Testing at launch"
#include <math.h>

void branches(int n, double *a) {
  double t = 0;
#pragma acc parallel loop auto
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i) {
    if (a[i] > 0)
      t = 1;
    else
      t = 2;
    a[i] = t;
  }
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}'t' carries a value
  for (int i = 0; i < n; ++i) {
    if (a[i] > 0)
      t = 1;
    a[i] = t;
  }
}

void inner_loops(int n, int m, double *a) {
  int k;
  double t = 0;
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i) {
    t = 0;
    for (k = 0; k < m; ++k)
      t = t * 2 + k;
    a[i] = t;
  }
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}'t' carries a value
  for (int i = 0; i < n; ++i) {
    for (k = 0; k < m; ++k)
      t = k;
    a[i] = t;
  }
}

void switches(int n, int *a) {
  int t = 0;
#pragma acc parallel loop auto
  // CHECK: {{ }}[[@LINE+1]]: Loop is parallelizable
  for (int i = 0; i < n; ++i) {
    switch (a[i]) {
    case 1:
      t = 5;
      break;
    default:
      t = 6;
    }
    a[i] = t;
  }
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}'t' carries a value
  for (int i = 0; i < n; ++i) {
    switch (a[i]) {
    case 1:
      t = 5;
      break;
    case 2:
      t = 6;
    }
    a[i] = t;
  }
}
// NOLINTEND(bugprone-switch-missing-default-case)
