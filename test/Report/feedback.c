// -Minfo has nvc's layout, column for column. NOLINTFILE
// RUN: %cc -acc=gpu -gpu=exactsizes -fsyntax-only -Minfo=accel %s 2>&1 \
// RUN:   | FileCheck %s --strict-whitespace --match-full-lines
// RUN: %cc -acc=gpu -fsyntax-only %s 2>&1 | count 0
// RUN: %cc -acc=gpu -gpu=exactsizes -fsyntax-only -Minfo=all %s 2>&1 | FileCheck %s --check-prefix=REASONS

double total(const double *a, int n) {
  double sum = 0;
#line 10
#pragma acc parallel loop gang present(a[0:n*n]) reduction(+:sum) vector_length(128)
  for (int i = 0; i < n; i++)
#pragma acc loop vector reduction(+:sum)
    for (int j = 0; j < n; j++)
      sum += a[i * n + j];
  return sum;
}

//      CHECK:total:
// CHECK-NEXT:     10, Generating present(a[:n*n])
// CHECK-NEXT:         Generating implicit copy(sum) [if not already present]
// CHECK-NEXT:         Generating NVIDIA GPU code
// CHECK-NEXT:         11, #pragma acc loop gang /* blockIdx.x */
// CHECK-NEXT:             Generating reduction(+:sum)
// CHECK-NEXT:         13, #pragma acc loop vector{{.*}} /* threadIdx.x */
//      CHECK:     13, Loop is parallelizable

// REASONS: Generating reduction(+:sum)
// REASONS-NEXT: {{^ +\(.+\)$}}
