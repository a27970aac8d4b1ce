// The functions of <complex.h> agree with the host's at zeros, infinities and NaNs, and where a
// plain formula would overflow or vanish on the way to a finite result.
// RUN: %check-run %s -lm
// RUN: %check-run %s -lm -DSINGLE
#include <float.h>
#include <stdio.h>
#include <tgmath.h>

#ifdef SINGLE
typedef float real;
typedef float complex number;
static const real sizes[] = {0, FLT_TRUE_MIN, 1e-25, 0.5, 1, 2, 89, 1e25, FLT_MAX, INFINITY, NAN};
static const real tolerance = 1e-5, least = FLT_MIN;
#else
typedef double real;
typedef double complex number;
static const real sizes[] = {0,   DBL_TRUE_MIN, 1e-200,  0.5,      1,  2,
                             710, 1e200,        DBL_MAX, INFINITY, NAN};
static const real tolerance = 1e-13, least = DBL_MIN;
#endif

#define FUNCTIONS(F)                                                                               \
  F(exp), F(log), F(sqrt), F(sin), F(cos), F(tan), F(sinh), F(cosh), F(tanh), F(asin), F(acos),    \
      F(atan), F(asinh), F(acosh), F(atanh), F(cproj)
#define APPLY(name) name(z)
#define QUOTE(name) #name
enum { functions = 16, parts = 2 * sizeof sizes / sizeof *sizes, points = parts * parts };

static void evaluate(number z, number *results) {
  const number all[functions] = {FUNCTIONS(APPLY)};
  for (int k = 0; k < functions; k++)
    results[k] = all[k];
}

// C leaves many signs open where a part of the argument or of the result is a NaN.
static int agree(real got, real want, int sign_is_open) {
  if (isnan(want))
    return isnan(got);
  if (!sign_is_open && !signbit(got) != !signbit(want))
    return 0;
  return fabs(got) == fabs(want) ||
         (isfinite(want) && fabs(fabs(got) - fabs(want)) <= tolerance * fabs(want) + least);
}

int main(void) {
  static const char *const names[] = {FUNCTIONS(QUOTE)};
  static number z[points], got[points][functions];
  for (int re = 0; re < parts; re++)
    for (int im = 0; im < parts; im++)
      z[re * parts + im] = __builtin_complex(re % 2 ? -sizes[re / 2] : sizes[re / 2],
                                             im % 2 ? -sizes[im / 2] : sizes[im / 2]);
#pragma acc parallel loop copyin(z) copyout(got)
  for (int i = 0; i < points; i++)
    evaluate(z[i], got[i]);

  int failures = 0;
  for (int i = 0; i < points; i++) {
    number want[functions];
    evaluate(z[i], want);
    const real re = creal(z[i]), im = cimag(z[i]);
    for (int k = 0; k < functions; k++) {
      const int sign_is_open = isunordered(re, im) || isunordered(creal(want[k]), cimag(want[k]));
      if (agree(creal(got[i][k]), creal(want[k]), sign_is_open) &&
          agree(cimag(got[i][k]), cimag(want[k]), sign_is_open))
        continue;
      printf("c%s(%g, %g) is (%g, %g), not (%g, %g)\n", names[k], re, im, creal(got[i][k]),
             cimag(got[i][k]), creal(want[k]), cimag(want[k]));
      failures++;
    }
  }
  return failures != 0;
}
