// An update whose other operand is a constant still belongs to the reduction.
// RUN: %check-run %s
#include "check.h"

enum { N = 300, YES = 1, NO = 0 };

int main(void) {
  int a[N], sum = 0;
  long any = 0, seen = 0, all = 1;
  for (int i = 0; i < N; i++)
    a[i] = i;
#pragma acc parallel loop
  for (int i = 0; i < N; i++) {
    any = any || a[i] > N;
    any = any || YES;
    seen = seen || a[i] == 7;
    seen = seen || (NO && a[i] < 0);
    all = all && a[i] >= 0;
    all = all && NO;
    sum += a[i];
    sum = sum + NO;
  }
  CHECK_EQ(any, 1);
  CHECK_EQ(seen, 1);
  CHECK_EQ(all, 0);
  CHECK_EQ(sum, N * (N - 1) / 2);

  // Turning a sum into a truth value is no part of a sum.
  sum = 0;
#pragma acc kernels copy(sum)
  for (int i = 0; i < N; i++) {
    sum = sum || NO;
    sum += a[i];
  }
  CHECK_EQ(sum, N);
}
