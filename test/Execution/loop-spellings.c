// Each way to spell a counted loop visits what the serial loop does.
// RUN: %check-run %s
#include "Inputs/visits.h"

static void check(int low, int high, int step) {
  int i;
  CHECK_VISITS(i = low; i <= high; ++i, i);
  CHECK_VISITS(i = low; high > i; i += step, i);
  CHECK_VISITS(i = low; high >= i; i = i + step, i);
  CHECK_VISITS(i = low; i < high; i = step + i, i);
  CHECK_VISITS(i = high; i > low; i -= step, i);
  CHECK_VISITS(i = high; low <= i; i = i - step, i);
  CHECK_VISITS(i = high; i >= low; i += -step, i);
  CHECK_VISITS(i = low; i < high; i -= -step, i);
  CHECK_VISITS(i = -high; i < -low; i += step, -i);
  if (low <= high) {
    CHECK_VISITS(i = low; i != high; i++, i);
    CHECK_VISITS(i = high; i != low; i--, i);
  }
}

int main(void) {
  check(0, 299, 1);
  check(3, 290, 7);
  check(10, 80, 7);
  check(5, 6, 100);
  check(9, 9, 2);
  check(10, 9, 3);
  check(200, 20, 3);
}
