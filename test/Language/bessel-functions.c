// jn and yn agree with the host's for negative orders and near 0, where CUDA's own give NaN.
// RUN: %check-run %s -lm
#define _GNU_SOURCE
#include "check.h"
#include <math.h>

enum { count = 8 };

int main(void) {
  const double x[count] = {0, 1e-100, -1e-20, 1e-5, 0.0156, 0.0157, -0.75, 4.5};
  for (int n = -3; n <= 5; n++) {
    double first[count], second;
    float single[count];
#pragma acc parallel loop copyout(first, single, second)
    for (int i = 0; i < count; i++) {
      first[i] = jn(n, x[i]);
      single[i] = jnf(n, (float)x[i]);
      if (i == 0)
        second = yn(n, x[count - 1]);
    }
    for (int i = 0; i < count; i++) {
      CHECK(fabs(first[i] - jn(n, x[i])) <= 1e-11 * fabs(jn(n, x[i])));
      CHECK(fabs(single[i] - jn(n, x[i])) <= 1e-5);
    }
    CHECK(fabs(second - yn(n, x[count - 1])) <= 1e-11);
  }
}
