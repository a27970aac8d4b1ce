// A flag that lets the host's complex products lose their infinities lets the device's too.
// RUN: %check-run %s -lm -DKEEPS=1
// RUN: %check-run %s -lm -DKEEPS=0 -fcx-limited-range
#include "on_both.h"
#include <complex.h>
#include <math.h>

static void multiply(double big, double two) {
  double complex both = __builtin_complex(big, big), one = __builtin_complex(two - 1, two - 2);
  assert(!isnan(creal(both * one)) == KEEPS);
  assert((two + I) * (one + I) == 1 + 3 * I);
}

int main(void) { ON_BOTH(multiply(INFINITY, 2)); }
