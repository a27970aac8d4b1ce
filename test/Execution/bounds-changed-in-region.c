// A bound that the region has changed is not the one that the host knew at the launch.
// RUN: %check-run %s
#include "check.h"

enum { N = 3000 };

static void grow(int *n) { *n *= 100; }

int main(void) {
  int visits[N] = {0}, n = 3, low = 2000, step = 500, *p = visits;
#pragma acc data copy(visits)
  {
#pragma acc parallel
    {
      n *= 1000, low = 0, step = 1;
#pragma acc loop
      for (int i = low; i < n; i += step)
        visits[i] += 1;
    }
#pragma acc parallel
    {
      grow(&n);
      p += 1000;
#pragma acc loop
      for (int i = 0; i < n; i++)
        p[i] += 2;
    }
#pragma acc parallel loop gang
    for (int r = 0; r < 3; r++) {
      int n = 400 * r;
#pragma acc loop vector
      for (int i = 0; i < n; i++)
        visits[1000 * r + i] += 4;
    }
#pragma acc kernels
    {
      n = 2500;
      for (int i = 0; i < n; i++)
        visits[i] += 8;
    }
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(visits[i],
             1 + 2 * (i >= 1000 && i < 1300) + 4 * (i % 1000 < 400 * (i / 1000)) + 8 * (i < 2500));
}
