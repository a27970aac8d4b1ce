// With no wait between them, each kernel reads what the one before it wrote from
// other gangs, and what it had itself read two kernels earlier.
// RUN: %check-run %s
#include "check.h"

enum { N = 4099 };
static int a[N], b[N];

static void step(int *to, const int *from, int n) {
#pragma acc parallel loop present(to[0:n], from[0:n]) async(1)
  for (int i = 0; i < n; i++)
    to[i] = (from[n - 1 - i] + from[0]) / 2 + 1;
}

int main(void) {
  enum { ROUNDS = 200 };
#pragma acc data copy(a, b)
  {
    for (int round = 0; round < ROUNDS; round++) {
      step(b, a, N);
      step(a, b, N);
    }
#pragma acc wait(1)
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(a[i], 2 * ROUNDS);
}
