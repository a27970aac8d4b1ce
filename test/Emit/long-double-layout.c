// A long double keeps the host's format in memory, and every double survives the trip.
// RUN: %check-run %s
#include "check.h"
#include <float.h>
#include <math.h>

int main(void) {
  enum { N = 8 };
  long double in[N] = {0, -0.0, 1.0 / 3, -DBL_MAX, DBL_MIN, DBL_TRUE_MIN, -INFINITY, NAN};
  long double out[N], sum = 1;
  long double _Complex z = 2;
#pragma acc serial copyin(in) copyout(out) copy(sum, z)
  {
    static const long double table[3] = {0.5, 0.25};
    for (int i = 0; i < N; ++i)
      out[i] = -in[i];
    for (int i = 0; i < 3; ++i)
      sum += table[i];
    z *= sum++;
  }
  for (int i = 0; i < N - 1; ++i) {
    CHECK_EQ(out[i], -in[i]);
    CHECK(!signbit(out[i]) != !signbit(in[i]));
  }
  CHECK(isnan(out[N - 1]));
  CHECK_EQ(sum, 2.75);
  CHECK(z == 3.5);
}
