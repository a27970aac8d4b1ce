// Types whose arithmetic is not an integer's.
// RUN: %check-run %s
#include <complex.h>
#include <stdbool.h>
#include "Inputs/compare.h"

int main(void) {
  CHECK_REDUCTION(bool, +, false, x += i % 2);
  CHECK_REDUCTION(bool, ^, true, x ^= i % 7 == 0);
  CHECK_REDUCTION(bool, &, true, x &= i != 1000);
  CHECK_REDUCTION(bool, ||, false, x = x || i == 1499);
  CHECK_REDUCTION(float, +, 0.5F, x += 0.25F * i);
  CHECK_REDUCTION(double, *, 3, x *= i % 2 ? 0.5 : -2);
  CHECK_REDUCTION(double, &&, 1, x = x && 0.5 * (i - 44));
  CHECK_REDUCTION(float complex, +, 1 + I, x += i - 2 * I);
  CHECK_REDUCTION(double complex, *, 2 + I, x *= i % 7 ? 1 : I);
}
