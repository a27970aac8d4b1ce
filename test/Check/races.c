// RUN: %cc -acc=emulate %s -o %t && not %t 2>&1 | %expect-findings
// RUN: %cc -acc=emulate -gpu=managed %s -o %t && not %t 2>&1 | %expect-findings
#include <stdlib.h>

enum { N = 5000 };

int main(void) {
  int *a = calloc(N, sizeof *a), bins[8] = {0}, scratch[2];

  // CHECK: races.c:[[@LINE+5]]: error: two iterations of a parallel loop in kernel main_{{[0-9]+}}_gpu write different values to {{.*}}'a[0:N]'
  // CHECK: races.c:[[@LINE+4]]: note: the other write is here
  // CHECK: races.c:[[@LINE+1]]: note: add private(a[0:N]) if each iteration needs its own, or 'atomic write' if any one value will do; or else run the loop with seq
#pragma acc parallel loop copy(a[0:N])
  for (int i = 0; i < N; i++)
    a[i % (N / 2)] = i;

  // CHECK: races.c:[[@LINE+5]]: error: two iterations {{.*}} of 'bins'
  // CHECK: note: the other write is here
  // CHECK: races.c:[[@LINE+1]]: note: add 'atomic update' or a reduction clause for 'bins'
#pragma acc parallel loop copyin(a[0:N]) copy(bins)
  for (int i = 0; i < N; i++)
    bins[a[i] % 8] = 3 * bins[a[i] % 8] % 1001 + 1;

  // CHECK: error: two iterations {{.*}}'scratch'
  // CHECK: note: the other write is here
  // CHECK: races.c:[[@LINE+1]]: note: add {{.*}}private
#pragma acc parallel loop copy(a[0:N]) create(scratch)
  for (int i = 0; i < N; i++) {
    scratch[0] = i;
    a[i] = scratch[0];
  }
}
