// RUN: %check-run %s -lm
#include "on_both.h"
#include <complex.h>

#define POINT(re, im) __builtin_complex((double)(re), (double)(im))

static void arithmetic(double one) {
  double complex z = one + 2 * I;
  float complex w = 3 - I;
  assert(z * w == 5 + 5 * I && z / 2 == 0.5 + I && conj(z) == 1 - 2 * I && -z == -1 - 2 * I);
  w *= z;
  w += 1;
  assert(crealf(w) == 6 && cimagf(w) == 5 && cimag(z + z) == 4);
  __imag__ z = 0;
  double real = z;
  real += w;
  assert(real == 7 && z && !(z - 1) && (z ? 1 : 0));
}

#define FUNCTIONS(F)                                                                               \
  F(cexp), F(clog), F(csqrt), F(csin), F(ccos), F(ctan), F(csinh), F(ccosh), F(ctanh), F(casin),   \
      F(cacos), F(catan), F(casinh), F(cacosh), F(catanh), F(cproj), F(cabs), F(carg)
enum { functions = 19, points = 8 };

static void evaluate(double complex z, double complex *results) {
#define APPLY(name) name(z)
  double complex all[functions] = {FUNCTIONS(APPLY), cpow(z, 1.5 - I)};
  for (int k = 0; k < functions; k++)
    results[k] = all[k];
}

int main(void) {
  ON_BOTH(arithmetic(1));

  // Each quadrant, and both sides of the branch cuts.
  double complex z[points] = {POINT(0.3, 0.4), POINT(-2, 1),    POINT(-0.5, -3), POINT(25, -2),
                              POINT(-3, 0.0),  POINT(-3, -0.0), POINT(0.0, 2),   POINT(-0.0, 2)};
  double complex got[points][functions], want[functions];
#pragma acc parallel loop copyin(z) copyout(got)
  for (int i = 0; i < points; i++)
    evaluate(z[i], got[i]);
  for (int i = 0; i < points; i++) {
    evaluate(z[i], want);
    for (int k = 0; k < functions; k++)
      CHECK(cabs(got[i][k] - want[k]) <= 1e-13 * cabs(want[k]));
  }
}
