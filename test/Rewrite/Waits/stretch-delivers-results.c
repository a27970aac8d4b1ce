// Regions in a loop with no waits still deliver their results, and see the host's changes, in order.
// RUN: %check-run %s
#include "check.h"

static int sum_until(int *a, int limit) {
  for (int round = 1;; round++) {
    int sum = 0, seen[1], amount[1] = {round};
#pragma acc parallel loop present(a[0 : 8])
    for (int i = 0; i < 8; i++)
      a[i] += 1;
#pragma acc parallel loop present(a[0 : 8]) copyin(amount)
    for (int i = 0; i < 8; i++)
      a[i] += amount[0];
    amount[0] = -100;
#pragma acc parallel loop present(a[0 : 8]) reduction(+ : sum)
    for (int i = 0; i < 8; i++)
      sum += a[i];
#pragma acc serial present(a[0 : 8]) copyout(seen)
    seen[0] = a[0];
    if (sum > limit)
      return sum + seen[0];
  }
}

int main(void) {
  int a[8] = {0};
#pragma acc data copy(a)
  {
    CHECK_EQ(sum_until(a, 50), 9 * 9);
    for (int k = 0; k < 3; k++) {
#pragma acc serial
      a[0] *= 2;
#pragma acc serial async(1)
      a[0] += 1;
#pragma acc wait(1)
    }
  }
  CHECK_EQ(a[0], 79);
}
