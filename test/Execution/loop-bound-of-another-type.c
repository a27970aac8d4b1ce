// The loop's test keeps C's conversions when the bound and the variable differ in type.
// RUN: %check-run %s
#include "Inputs/visits.h"

static void check(size_t size, long wide, unsigned char small, double real) {
  CHECK_VISITS(int i = 0; i < size; i++, i);
  CHECK_VISITS(int i = -3; i < size; i++, i + 3);
  CHECK_VISITS(int i = -3; i < wide; i++, i + 3);
  CHECK_VISITS(unsigned i = 2; i < wide; i++, i);
  CHECK_VISITS(int i = 0; i < -(1L << 32) + wide; i++, i);
  CHECK_VISITS(long i = -20; i <= small; i += 3, i + 20);
  CHECK_VISITS(int i = real; i < 40; i++, i + 10);
  CHECK_VISITS(int i = 0; i < real; i++, i);
  CHECK_VISITS(int i = 30; i >= real; i--, i + 10);
}

int main(void) {
  check(100, 77, 255, 10.5);
  check(0, -1, 0, -2.5);
}
