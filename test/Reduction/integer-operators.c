// Every operator on narrow and wide integers. The variable's first value takes part exactly once.
// RUN: %check-run %s
#include "Inputs/compare.h"

#define CHECK_OPERATORS(T)                                                                         \
  CHECK_REDUCTION(T, +, 5, x += i % 3 - 1);                                                        \
  CHECK_REDUCTION(T, *, 3, x *= i % 400 ? 1 : 2);                                                  \
  CHECK_REDUCTION(T, &, (T)~2, x &= (T) ~(4 << i % 3));                                            \
  CHECK_REDUCTION(T, |, 1, x |= (T)((T)1 << (i == 44 ? 8 * sizeof(T) - 2 : 1)));                   \
  CHECK_REDUCTION(T, ^, 9, x ^= (T)(i * 37));                                                      \
  CHECK_REDUCTION(T, &&, 1, x = x && i != 1400);                                                   \
  CHECK_REDUCTION(T, ||, 0, x = x || i == 44)

int main(void) {
  CHECK_OPERATORS(signed char);
  CHECK_OPERATORS(unsigned short);
  CHECK_OPERATORS(long);
}
