// no_create uses data that is present, holds it for the region, and maps nothing otherwise.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static void maybe_fill(int *p, int use) {
#pragma acc parallel loop no_create(p[0:10])
  for (int i = 0; i < 10; i++)
    if (use)
      p[i] = 5;
}

int main(void) {
  int a[10] = {0};
  maybe_fill(a, 0);
#pragma acc data no_create(a)
  {
    CHECK(!acc_is_present(a, sizeof a));
#pragma acc enter data copyin(a)
  }
  maybe_fill(a, 1);
  CHECK_EQ(a[9], 0);
#pragma acc data no_create(a)
  {
#pragma acc exit data delete(a)
#pragma acc update self(a)
  }
  CHECK(a[9] == 5 && !acc_is_present(a, sizeof a));
}
