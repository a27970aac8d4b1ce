// Bounds that live in device memory come from there, not from the host's stale copy.
// RUN: %check-run %s
#include "check.h"

enum { N = 5000 };
static int visits[N];
static int global_count;
#pragma acc declare create(global_count)

static int twice(const int *p) { return 2 * *p; }

int main(void) {
  int range[3] = {0, 1, 1}, count = 0;
  struct {
    int n;
  } grid = {0};
#pragma acc data copy(visits) copyin(range, grid, count)
  {
#pragma acc serial present(count)
    range[0] = 10, range[1] = 2000, range[2] = 3, grid.n = 4000, count = 300, global_count = 77;
#pragma acc parallel loop
    for (int i = range[0]; i < range[1]; i += range[2])
      visits[i] += 1;
#pragma acc parallel loop
    for (int i = 0; i < grid.n; i++)
      visits[i] += 2;
#pragma acc parallel loop present(count)
    for (int i = 0; i < count; i++)
      visits[i] += 4;
#pragma acc parallel loop
    for (int i = 0; i < twice(&range[1]); i++)
      visits[i] += 8;
#pragma acc parallel loop
    for (int i = 0; i < global_count; i++)
      visits[i] += 16;
#pragma acc kernels loop independent
    for (int i = 0; i < count; i++)
      visits[i] += 32;
#pragma acc parallel
    {
      int end = range[1] + 500;
#pragma acc loop
      for (int i = 0; i < end; i++)
        visits[i] += 64;
    }
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(visits[i], (i >= 10 && i < 2000 && i % 3 == 1) + (i < 4000) * 10 + (i < 300) * 36 +
                            (i < 77) * 16 + (i < 2500) * 64);
}
