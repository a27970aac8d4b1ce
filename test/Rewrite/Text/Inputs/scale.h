#pragma once

static inline void scale(int n, int *a) {
#pragma acc parallel loop copy(a[0 : n])
  for (int i = 0; i < n; i++)
    a[i] *= 2;
}
