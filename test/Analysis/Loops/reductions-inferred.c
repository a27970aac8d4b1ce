// Each update that is a reduction stands beside the nearest one that is not.
// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="Testing at launch"
#include <complex.h>
#include <math.h>

double sums(int n, const double *a) {
  float single = 0;
  int whole = 0;
  double s = 0;
  // CHECK: implicit reduction(+:single)
#pragma acc kernels
  for (int i = 0; i < n; ++i)
    single = single + a[i] - 2 * a[i + 1];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}'whole' carries a value
  for (int i = 0; i < n; ++i)
    whole += a[i];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}'s' carries a value
  for (int i = 0; i < n; ++i)
    s = a[i] - s;
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}'s' carries a value
  for (int i = 0; i < n; ++i)
    s = 2 * s + a[i];
  return single + whole + s;
}

double extremes(int n, const double *a, const long *wide) {
  double m = 0;
  int narrow = 0, at = 0;
  // CHECK: implicit reduction(max:m)
#pragma acc kernels
  for (int i = 0; i < n; ++i)
    m = fmax(a[i], fmax(m, a[i + 1]));
  // CHECK: implicit reduction(min:m)
#pragma acc kernels
  for (int i = 0; i < n; ++i)
    m = m > a[i] ? a[i] : m;
  // CHECK: implicit reduction(max:m)
#pragma acc kernels
  for (int i = 0; i < n; ++i)
    if (i % 2 && m <= a[i])
      m = a[i];
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}not parallelized
  for (int i = 0; i < n; ++i)
    if (m < a[i])
      m = a[i], at = i;
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}'narrow' carries a value
  for (int i = 0; i < n; ++i)
    if (wide[i] > narrow)
      narrow = wide[i];
  return m + narrow + at;
}

int others(int n, int *a) {
  int all = 1, bits = 0;
  double complex z = 1;
  // CHECK: Testing at launch that all subscripts of a are in its bounds, all is 0 or 1
  // CHECK: implicit reduction(&&:all)
  // CHECK: implicit reduction(^:bits)
  // CHECK: implicit reduction(*:z)
#pragma acc kernels
  for (int i = 0; i < n; ++i) {
    all = all && a[i] > 0;
    bits ^= a[i];
    z *= a[i] + I;
  }
#pragma acc kernels
  // CHECK: {{ }}[[@LINE+1]]: {{.*}}'bits' carries a value
  for (int i = 0; i < n; ++i)
    a[i] = bits += a[i];
  return all + bits + creal(z);
}
