// A division by a value that the launcher knows is a multiplication, and exact for any operands.
// RUN: %check-run %s
#include "check.h"
#include <limits.h>

#define DIVIDE(name, T, ...)                                                                       \
  static void name(void) {                                                                         \
    T values[] = {__VA_ARGS__};                                                                    \
    enum { N = sizeof values / sizeof *values };                                                   \
    for (int d = 0; d < N; d++) {                                                                  \
      T divisor = values[d], quotients[N], remainders[N];                                          \
      if (divisor == 0 || (divisor == (T)(-1) && divisor < 0))                                     \
        continue;                                                                                  \
      _Pragma("acc parallel loop") for (int i = 0; i < N; i++) {                                   \
        quotients[i] = values[i] / divisor;                                                        \
        remainders[i] = values[i] % divisor;                                                       \
      }                                                                                            \
      for (int i = 0; i < N; i++)                                                                  \
        CHECK(quotients[i] == values[i] / divisor && remainders[i] == values[i] % divisor);        \
    }                                                                                              \
  }

DIVIDE(ints, int, 0, 1, -1, 2, 3, -7, 641, 65536, INT_MAX, INT_MAX - 1, INT_MIN, INT_MIN + 1)
DIVIDE(unsigneds, unsigned, 0, 1, 2, 3, 7, 641, 65536, 1U << 31, UINT_MAX - 1, UINT_MAX)
DIVIDE(longs, long, 0, 1, -1, 3, -7, 1L << 32, 274177, LONG_MAX, LONG_MIN, LONG_MIN + 1)
DIVIDE(sizes, unsigned long, 0, 1, 3, 7, 1UL << 32, 1UL << 63, ULONG_MAX - 1, ULONG_MAX)

int main(void) {
  ints();
  unsigneds();
  longs();
  sizes();
}
