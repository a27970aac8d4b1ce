// Every operation gives the host's bits, on values of all sizes and at the edges of the format.
// RUN: %check-run %s -frounding-math
#include "check.h"
#include <float.h>
#include <math.h>
#include <stdint.h>

enum { VALUES = 120, RESULTS = 34 };

static void work_out(long double x, long double y, uint64_t bits, long double *r) {
  int exponent = 0;
  long double whole = 0;
  const int fits = fabsl(x) < 9e18L;
  const long double results[RESULTS] = {x + y,
                                        x - y,
                                        x * y,
                                        x / y,
                                        -x,
                                        (x < y) + 2 * (x <= y) + 4 * (x == y) + 8 * (x != y) +
                                            16 * (x > y) + 32 * (x >= y) + 64 * !x,
                                        (double)x,
                                        (float)x,
                                        fits ? (long)x : 0,
                                        fits && x > 0 ? (unsigned long)(2 * x) : 0,
                                        fabsl(x) < 1e38L ? (__int128)x : 0,
                                        bits,
                                        (long)bits,
                                        (unsigned __int128)bits * (bits >> 7),
                                        sqrtl(x),
                                        floorl(x),
                                        ceill(x),
                                        truncl(x),
                                        rintl(x),
                                        roundl(x),
                                        fits ? lroundl(x) : 0,
                                        fmodl(x, y),
                                        x == y ? 0 : fmaxl(x, y),
                                        x == y ? 0 : fminl(x, y),
                                        fdiml(x, y),
                                        isnan(y) ? 0 : copysignl(x, y),
                                        ldexpl(x, (int)(bits % 40000) - 20000),
                                        frexpl(x, &exponent),
                                        isfinite(x) ? exponent : 0,
                                        modfl(x, &whole),
                                        whole,
                                        fpclassify(x),
                                        isless(x, y) + 2 * isunordered(x, y),
                                        x + (double)y * (float)x};
  for (int k = 0; k < RESULTS; k++)
    r[k] = results[k];
}

static uint64_t scrambled(uint64_t x) {
  x = (x + 1) * 0x9e3779b97f4a7c15u;
  return (x ^ x >> 29) * 0xbf58476d1ce4e5b9u;
}

static long double got[VALUES * VALUES][RESULTS];

int main(void) {
  long double values[VALUES] = {0,
                                -0.0L,
                                1,
                                -1,
                                0.5L,
                                -2.5L,
                                1.5L,
                                3,
                                INFINITY,
                                -INFINITY,
                                NAN,
                                LDBL_MAX,
                                -LDBL_MAX,
                                LDBL_MIN,
                                LDBL_TRUE_MIN,
                                3 * LDBL_TRUE_MIN,
                                LDBL_MIN - LDBL_TRUE_MIN,
                                LDBL_EPSILON,
                                LDBL_EPSILON / 2,
                                1 + LDBL_EPSILON,
                                1 - LDBL_EPSILON / 2,
                                DBL_MAX * (1 + 0x1p-54L),
                                DBL_TRUE_MIN / 2.0L,
                                DBL_TRUE_MIN * 1.5L,
                                FLT_MAX * (1 + 0x1p-25L),
                                FLT_TRUE_MIN * 0.51L,
                                1 + 0x1p-53L,
                                1 + 0x1p-24L + 0x1p-60L,
                                0x1p63L - 0.5L,
                                0.49999999999999999997L};
  for (int i = 30; i < VALUES; i++) {
    const int reach = i % 3 == 0 ? 33000 : i % 3 == 1 ? 140 : 6;
    values[i] = ldexpl((long double)(int64_t)scrambled(i) + scrambled(-i) / 0x1p64L,
                       (int)(scrambled(3 * i) % reach) - reach / 2 - 62);
  }
#pragma acc parallel loop copyin(values) copyout(got)
  for (int i = 0; i < VALUES * VALUES; i++)
    work_out(values[i / VALUES], values[i % VALUES], scrambled(i), got[i]);

  for (int i = 0; i < VALUES * VALUES; i++) {
    long double want[RESULTS];
    work_out(values[i / VALUES], values[i % VALUES], scrambled(i), want);
    for (int k = 0; k < RESULTS; k++) {
      const long double one = got[i][k], other = want[k];
      if (isnan(one) ? isnan(other) : one == other && !signbit(one) == !signbit(other))
        continue;
      printf("result %d of %La and %La is %La, expected %La\n", k, values[i / VALUES],
             values[i % VALUES], one, other);
      return 2;
    }
  }
}
