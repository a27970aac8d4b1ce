// A pointer whose section starts past element 0 works in a region that cannot see the clause.
// RUN: %check-run %s
#include "check.h"

static void fill(double *p, int low, int high) {
#pragma acc parallel loop
  for (int i = low; i < high; i++)
    p[i] = i;
}

int main(void) {
  double *a = calloc(1000, sizeof *a);
#pragma acc data copy(a[500:100])
  {
    fill(a, 500, 600);
    CHECK_EQ(a[500], 0);
  }
  CHECK(a[499] == 0 && a[500] == 500 && a[599] == 599);
}
