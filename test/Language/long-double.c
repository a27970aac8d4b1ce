// It has the host's layout and precision, unless a flag asks for double.
// RUN: %verify %s -DREFUSED
// RUN: %check-run %s
// RUN: %check-run %s -DREFUSED -gpu=longdouble:double -DAS_DOUBLE
#include "check.h"
#include <complex.h>
#include <float.h>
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
  long double a[4] = {1, 4, 9, -16}, shift = 0.5L, sum = 1, most = 0;
  long double complex z[4] = {I, 1, 2, 3}, product = 1;
  struct sample s[4] = {{0}};
  int whole[4] = {0};
#pragma acc parallel loop copy(a, s, z) reduction(+:sum) reduction(max:most) reduction(*:product)
  for (int i = 0; i < 4; i++) {
    static const long double tenths[2] = {0.1L, 0.2L};
    s[i].value = sqrtl(fabsl(a[i]));
    a[i] += halved(shift);
    whole[i] += a[i]++;
    product *= z[i] *= 2 * I;
    z[i] /= 1 + I;
    sum += LDBL_EPSILON;
    most = fmaxl(most, tenths[i % 2]);
#ifdef REFUSED
    // expected-error@+1 {{'expl' has no device version for 'long double'}}
    s[i].tag = expl(shift);
    if (i > 4) // expected-error@+1 {{-gpu=longdouble:double}}
      printf("%Lf\n", shift);
#endif
  }
  CHECK_EQ(s[3].value, 4);
  CHECK_EQ(a[3], -14.75);
  CHECK_EQ(whole[3], -15);
  CHECK(z[0] == -1 + I && z[3] == 3 + 3 * I && product == 96 * I);
#ifdef AS_DOUBLE
  CHECK_EQ(s[0].tag, 1);
  CHECK_EQ(sum, 1);
  CHECK_EQ(most, 0.2);
#else
  CHECK_EQ(sum, 1 + 4 * LDBL_EPSILON);
  CHECK_EQ(most, 0.2L);
#endif
}
