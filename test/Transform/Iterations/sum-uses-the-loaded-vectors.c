// Adding to a total does not make a kernel load its operands again.
// RUN: %translate %s -o %t.out && cat %t.out/*.cu | FileCheck %s
double dot(long n, const double *a, const double *b) {
  double sum = 0;
  // CHECK: sum += a_pack.at0 * b_pack.at0;
#pragma acc parallel loop reduction(+:sum) present(a[0:n], b[0:n])
  for (long i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}
