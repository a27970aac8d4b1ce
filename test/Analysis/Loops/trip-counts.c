// Every form of loop runs as often, and over the same values, as it does on the host.
// RUN: %check-run %s
#include "check.h"
#include <limits.h>
#include <stddef.h>

#define COMPARE(value, ...)                                                                        \
  do {                                                                                             \
    unsigned long trips = 0, sum = 0; \
    _Pragma("acc parallel loop reduction(+ : trips, sum)") for (__VA_ARGS__) trips += 1, sum += (value);                                                            \
    for (__VA_ARGS__)                                                                              \
      trips -= 1, sum -= (value);                                                                  \
    CHECK(trips == 0 && sum == 0);                                                                 \
  } while (0)

static int twice(int n) { return 2 * n; }

static void compare(int n, int step) {
  int cells[100];
  COMPARE(i, int i = -3; n >= i; i = step + i);
  COMPARE(i, int i = 0; i + 1 < n; i += 2);
  COMPARE(i, int i = 0; i < 20 && n > i; ++i);
  COMPARE(i, long i = n; i > -4; i += -step);
  COMPARE(i, int i = n - 5; i < (size_t)n; ++i);
  COMPARE(i, int i = -9; i < n * 0.7; ++i);
  COMPARE(i, int i = n; i >= -2.5; --i);
  COMPARE(i, int i = 0; i != twice(n); i += 2);
  COMPARE(i, unsigned i = n; i; i += -1);
  COMPARE(i, unsigned char i = 250; i != n; ++i);
  COMPARE(i, signed char i = -128; i < 127 - n; ++i);
  COMPARE(i, int i = INT_MIN + n; i < INT_MAX - (1 << 28); i += 1 << 28);
  COMPARE(i, unsigned long i = ULONG_MAX - n; i < ULONG_MAX; ++i);
  COMPARE(i, long i = LONG_MIN + n; i > LONG_MIN; i--);
  COMPARE(p - cells, int *p = cells + 50 + n; p > cells + 50; p -= step);
}

int main(void) {
  compare(0, 1);
  compare(1, 3);
  compare(37, 5);
}
