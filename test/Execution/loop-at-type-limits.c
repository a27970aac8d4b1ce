// Trip counts are exact where bound - start, or start + trips * step, does not fit the type.
// RUN: %check-run %s
#include <limits.h>
#include "Inputs/visits.h"

static void check(int n) {
  CHECK_VISITS(int i = INT_MAX - n; i < INT_MAX; i++, INT_MAX - i);
  CHECK_VISITS(int i = INT_MIN + n; i > INT_MIN; i--, i - INT_MIN);
  CHECK_VISITS(int i = -2000000000; i < 1999999000 + n; i += 20000000, i / 20000000 + 100);
  CHECK_VISITS(int i = 2000000000; i > -2000000000 + n; i -= 20000000, i / 20000000 + 100);
  CHECK_VISITS(unsigned i = UINT_MAX - n; i < UINT_MAX; i++, UINT_MAX - i);
  CHECK_VISITS(unsigned i = n; i > 0; i--, i);
  CHECK_VISITS(unsigned i = n; i < 4000000000U; i += 100000000U, i / 100000000U);
  CHECK_VISITS(unsigned i = n + 1; i < (unsigned)n; i++, 0);
  CHECK_VISITS(long i = LONG_MAX - n; i < LONG_MAX; i++, LONG_MAX - i);
  CHECK_VISITS(long i = LONG_MIN + n; i < 3L << 61; i += 1L << 60, (i >> 60) + 8);
  CHECK_VISITS(size_t i = ULONG_MAX; i > ULONG_MAX - n; i--, ULONG_MAX - i);
  CHECK_VISITS(size_t i = n; i >= 1; --i, i);
  CHECK_VISITS(signed char i = SCHAR_MIN; i < SCHAR_MAX - n % 2; i++, i - SCHAR_MIN);
  CHECK_VISITS(unsigned char i = UCHAR_MAX; i > n % 2; i--, i);
  CHECK_VISITS(short i = -32000; i < 31000 + n; i += 500, i / 500 + 64);
}

int main(void) {
  check(0);
  check(1);
  check(257);
}
