// RUN: %translate --dump=loops %s | FileCheck %s
double a[100][100], x[100];

void nests(double *p, double *q, int n, int k) {
#pragma acc kernels
  {
    // CHECK:      dependences of the loop at line [[@LINE+2]]
    // CHECK-NEXT: flow a[j][i] -> a[j - 1][i + 1] (1, -1)
    for (int j = 1; j < 100; j++)
      for (int i = 0; i < 99; i++)
        a[j][i] = a[j - 1][i + 1];
    // Distances count iterations, whatever the step.
    // CHECK-NEXT: dependences of the loop at line [[@LINE+2]]
    // CHECK-NEXT: anti x[i - 6] -> x[i] (2)
    for (int i = 99; i > 5; i -= 3)
      x[i] = x[i - 6];
    // CHECK-NEXT: dependences of the loop at line [[@LINE+5]]
    // CHECK-NEXT: flow x[j] -> x[j] (0, <)
    // CHECK-NEXT: anti x[j] -> x[j] (0, <)
    // CHECK-NEXT: anti x[j] -> x[j] (0, 0)
    // CHECK-NEXT: output x[j] -> x[j] (0, <)
    for (int j = 0; j < 100; j++)
      for (int i = 0; i < 100; i++)
        x[j] += a[j][i];
  }
#pragma acc kernels copy(p[0:n], q[0:n])
  // CHECK-NEXT: dependences of the loop at line [[@LINE+3]]
  // CHECK-NEXT: flow p[i] -> p[i] (0)
  // CHECK-NEXT: if p and q do not overlap
  for (int i = 0; i < n; i++) {
    p[i] = k;
    q[i] = p[i];
  }
}
