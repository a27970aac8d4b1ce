// Nothing is read through `far` in this call, and it points into the section of `same`. Its distance
// from `near` must not depend on where that section lies on the device.
// RUN: %check-run %s
#include "check.h"

static void measure(int *near, const int *far, const int *same, int n) {
#pragma acc serial
  {
    near[0] = same[0];
    near[0] += (int)(far - near);
    for (int i = 0; i < n; i++)
      near[0] += far[i];
  }
}

int main(void) {
  int all[600] = {[500] = 7};
  measure(all, all + 500, all + 500, 0);
  CHECK_EQ(all[0], 507);
}
