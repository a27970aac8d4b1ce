// An alias and an `extern` declaration in the loop both name the global that the loop assigns to.
// RUN: %check-run %s
// RUN: %cc -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
#include "check.h"

enum { N = 100 };
static int seen[N];
int total, scratch;
extern int same_total __attribute__((alias("total")));

int main(void) {
#pragma acc kernels
  for (int i = 0; i < N; i++) {
    total += 2;
    seen[i] = same_total;
  }
  CHECK_EQ(seen[N - 1], 2 * N);

#pragma acc kernels
  for (int i = 0; i < N; i++) {
    scratch = 3 * i;
    {
      extern int scratch;
      seen[i] = scratch;
    }
  }
  CHECK_EQ(seen[N - 1], 3 * (N - 1));
  CHECK_EQ(scratch, 3 * (N - 1));
}
