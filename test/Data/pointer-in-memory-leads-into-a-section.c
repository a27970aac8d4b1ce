// The region changes `next`, so the pointer itself is on the device. It has no bounds, and only the
// section of `values` makes its data present. That section must then cover more than values[0:4].
// RUN: %check-run %s
#include "check.h"

enum { N = 600 };

static int sum_ends(const int *values, const int *where) {
  const int *next = values + 2;
  int sum = 0;
#pragma acc kernels copyin(where[0:1])
  {
    for (int i = 0; i < 4; i++)
      sum += values[i];
    sum += next[where[0]];
    next += where[0];
  }
  return sum + *next;
}

int main(void) {
  int values[N], where = N - 3;
  for (int i = 0; i < N; i++)
    values[i] = i;
  CHECK_EQ(sum_ends(values, &where), 6 + 2 * (N - 1));
}
