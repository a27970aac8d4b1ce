// RUN: %verify %s
// RUN: %check-run %s -lm
// It keeps the host's layout in memory, and is computed as double with one warning.
#include "check.h"
#include <complex.h>
#include <math.h>

struct sample {
  char tag;
  long double value;
};

static long double halved(long double x) {
  long double *where = &x;
  return *where / 2;
}

int main(void) {
  long double a[4] = {1, 4, 9, -16}, shift = 0.5L;
  long double complex z[4] = {I, 1, 2, 3};
  struct sample s[4] = {{0}};
#pragma acc parallel loop copy(a, s, z)
  for (int i = 0; i < 4; i++) {
    s[i].value = sqrtl(fabsl(a[i])); // expected-warning {{'long double' is computed as 'double'}}
    a[i] += halved(shift);
    a[i]++;
    z[i] *= 2 * I;
  }
  CHECK_EQ(s[3].value, 4);
  CHECK_EQ(a[3], -14.75);
  CHECK(z[0] == -2 && z[3] == 6 * I);
}
