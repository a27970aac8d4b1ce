// Where two names turn out to be one memory and the region was planned otherwise, the runtime says
// so, once. Naming the data in a clause, as it advises, gives the serial result with no warning.
// RUN: %check-run %s 2>&1 | FileCheck %s --implicit-check-not=warning
#include "check.h"

enum { N = 16 };

static void gather(const int *from, int *into, const int *at) {
  // CHECK: [[@LINE+1]]: warning: 'into' has no known extent and leads into 'from[:8]'
#pragma acc parallel loop
  for (int i = 0; i < N / 2; i++)
    into[at[i]] = from[i];
}

static void scale(int *a, int n) {
  int factor = 2, *same = &factor;
  // CHECK: [[@LINE+1]]: warning: 'factor' is also reached through 'same{{.*}}'
#pragma acc kernels
  for (int i = 0; i < n; i++)
    a[i] = *same = factor;
}

static void scale_with_a_clause(int *a, int n) {
  int factor = 2, *same = &factor;
#pragma acc kernels copy(factor)
  for (int i = 0; i < n; i++)
    a[i] = ++*same + factor * 0, a[i] += factor;
}

int main(void) {
  int a[N] = {0}, at[N / 2] = {0, 1, 2, 3, 4, 5, 6, 7};
  for (int round = 0; round < 2; round++)
    gather(a, a, at);
  scale(a, N);
  scale_with_a_clause(a, N);
  CHECK_EQ(a[N - 1], 2 * (N + 2));
}
