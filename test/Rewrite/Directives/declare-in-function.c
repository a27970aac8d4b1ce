// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static void scoped(int n, int *a) {
#pragma acc declare copy(a[0 : n])
#pragma acc parallel loop default(none) firstprivate(n)
  for (int i = 0; i < n; i++)
    a[i] = i;
}

static int count_calls(void) {
  static int calls[1];
#pragma acc declare copyin(calls)
  int result;
#pragma acc serial copyout(result)
  result = ++calls[0];
  return result;
}

int main(void) {
  int a[4];
  scoped(4, a);
  CHECK_EQ(a[3], 3);
  CHECK(!acc_is_present(a, sizeof a));
  count_calls();
  CHECK_EQ(count_calls(), 2);
}
