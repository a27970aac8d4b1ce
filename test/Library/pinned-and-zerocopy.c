// Pinned memory still has a separate device copy; zero-copy memory has none.
// RUN: %check-run %s -gpu=pinned -DSHARED=0
// RUN: %check-run %s -gpu=mem:zerocopy -DSHARED=1
#include "check.h"
#include <stdlib.h>

int main(void) {
  int n = 5000, *a = calloc(n, sizeof *a);
#pragma acc data copy(a[0 : n])
  {
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
      a[i] += i;
    CHECK_EQ(a[7], SHARED ? 7 : 0);
  }
  CHECK_EQ(a[7], 7);
  free(a);
}
