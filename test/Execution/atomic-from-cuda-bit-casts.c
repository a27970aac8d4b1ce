// CUDA's functions that reinterpret bits need no header, and serve to build an atomic operation.
// RUN: %check-run %s
#include "check.h"

static void atomic_halve(double *object) {
  unsigned long long *bits = (unsigned long long *)object, old = 0, expected;
  do {
    expected = old;
    old = atomicCAS(bits, expected, __double_as_longlong(__longlong_as_double(expected) / 2));
  } while (old != expected);
}

int main(void) {
  double value = 1024;
  float negated[8];
#pragma acc parallel loop copy(value)
  for (int i = 0; i < 8; i++) {
    atomic_halve(&value);
    negated[i] =
        i % 2 ? __uint_as_float(__float_as_uint(i) ^ 1u << 31) : __int_as_float(__float_as_int(-i));
  }
  CHECK_EQ(value, 4);
  CHECK(negated[6] == -6 && negated[7] == -7);
}
