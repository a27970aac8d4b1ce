// RUN: %check-run %s -lm -Wno-absolute-value
#define _GNU_SOURCE
#include "on_both.h"
#include <float.h>
#include <math.h>

#define UNARY(F)                                                                                   \
  F(acos), F(asin), F(atan), F(asinh), F(atanh), F(cbrt), F(ceil), F(cos), F(cosh), F(erf),        \
      F(erfc), F(exp), F(exp2), F(exp10), F(expm1), F(fabs), F(floor), F(ilogb), F(j0), F(j1),     \
      F(lgamma), F(llrint), F(llround), F(log), F(log10), F(log1p), F(log2), F(logb), F(lrint),    \
      F(lround), F(nearbyint), F(rint), F(round), F(sin), F(sinh), F(sqrt), F(tan), F(tanh),       \
      F(tgamma), F(trunc), F(y0), F(y1)
#define BINARY(F)                                                                                  \
  F(atan2), F(copysign), F(fdim), F(fmax), F(fmin), F(fmod), F(hypot), F(ldexp), F(nextafter),     \
      F(pow), F(remainder), F(scalbn), F(scalbln)
#define ONE(name) name(x), name##f(x)
#define TWO(name) name(x, 2), name##f(x, 2)
enum { count = 2 * (42 + 13) + 3 };

static void evaluate(double x, double *results) {
  double all[count] = {UNARY(ONE), BINARY(TWO), acosh(1 + x), fma(x, 2, 3), jn(2, x)};
  for (int k = 0; k < count; k++)
    results[k] = all[k];
}

static void exact(double one) {
  int exponent;
  double whole, sine, cosine;
  assert(frexp(8 * one, &exponent) == 0.5 && exponent == 4 && modf(2.5 * one, &whole) == 0.5);
  sincos(one - 1, &sine, &cosine);
  assert(whole == 2 && sine == 0 && cosine == 1 && remquo(7 * one, 2, &exponent) == -1);
  assert(isnan(NAN * one) && isinf(-HUGE_VAL * one) && !isfinite(INFINITY * one) && signbit(-one));
  assert(fpclassify(DBL_MIN * one / 2) == FP_SUBNORMAL && isnormal(one) && isless(one, 2));
  int five = 5 * one, product;
  assert(abs(-five) == 5 && labs(-five) == 5 && div(five, 3).rem == 2);
  assert(__builtin_popcount(five) == 2 && __builtin_clzl(five) == 61 &&
         __builtin_ctz(4 * five) == 2);
  assert(__builtin_bswap32(five) == 0x05000000 && __builtin_expect(five, 0) == 5);
  assert(__builtin_mul_overflow(five, 1 << 30, &product) && product == 1 << 30);
}

int main(void) {
  ON_BOTH(exact(1));

  double x = 0.625, got[count], want[count];
#pragma acc serial copyout(got)
  evaluate(x, got);
  evaluate(x, want);
  for (int k = 0; k < count; k++)
    CHECK(fabs(got[k] - want[k]) <= 1e-5 * fabs(want[k]));
}
