// Idle lanes start from the type's own extreme, so no zero, wrong sign or finite limit leaks in.
// RUN: %check-run %s
#include <float.h>
#include <limits.h>
#include <math.h>
#include "Inputs/compare.h"

#define CHECK_EXTREMES(T, least, most)                                                             \
  CHECK_REDUCTION(T, max, least, x = (T)((least) + i % 9) > x ? (T)((least) + i % 9) : x);         \
  CHECK_REDUCTION(T, min, most, x = (T)((most) - i % 9) < x ? (T)((most) - i % 9) : x)

int main(void) {
  CHECK_EXTREMES(char, CHAR_MIN, CHAR_MAX);
  CHECK_EXTREMES(short, SHRT_MIN, SHRT_MAX);
  CHECK_EXTREMES(unsigned, 0U, UINT_MAX);
  CHECK_EXTREMES(long, LONG_MIN, LONG_MAX);
  CHECK_EXTREMES(unsigned long, 0UL, ULONG_MAX);
  CHECK_EXTREMES(float, -FLT_MAX, FLT_MAX);
  CHECK_EXTREMES(double, -INFINITY, INFINITY);
  CHECK_REDUCTION(double, max, -1e300, x = fmax(x, -1.0 - i));
  CHECK_REDUCTION(float, min, 0.5F, x = fminf(x, 1.0F + i));
  CHECK_REDUCTION(unsigned, max, 1, x = x > 3000000U * (i % 1400) ? x : 3000000U * (i % 1400));
}
