// Annex G of the C standard: an infinity stays one, even if a part of it is NaN.
// RUN: %check-run %s -lm
#include "on_both.h"
#include <complex.h>
#include <math.h>

static int is_infinite(double complex z) { return isinf(creal(z)) || isinf(cimag(z)); }

static void infinities(double big, double lost) {
  double complex both = __builtin_complex(big, big), half = __builtin_complex(big, lost);
  double complex one = 1, up = I, nothing = __builtin_complex(lost, lost);
  assert(creal(both * one) == big && cimag(both * one) == big && creal(both * up) == -big);
  assert(is_infinite(half * up) && is_infinite((float complex)half * (float complex)half));
  assert(is_infinite(both / up) && is_infinite(half / (one + up)) && is_infinite(one / (0 * one)));
  assert(one / both == 0 && up / half == 0);
  assert(isnan(creal(nothing * one)) && isnan(creal(both / both)) &&
         !is_infinite(both * (0 * one)));
}

int main(void) { ON_BOTH(infinities(INFINITY, NAN)); }
