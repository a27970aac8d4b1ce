// A sum or product that no iteration updates keeps a negative zero and a complex infinity.
// RUN: %check-run %s
// RUN: %cc -acc=multicore -O1 %s -o %t -lm && env ACC_NUM_CORES=3 %t
#include "check.h"

#include <complex.h>
#include <math.h>

enum { N = 100 };
static double samples[N], rows[N];

int main(void) {
  double sum = -0.0, present = -0.0;
  double complex total = CMPLX(-0.0, -0.0), product = CMPLX(INFINITY, 1);
#pragma acc data copy(present)
#pragma acc kernels
  for (int i = 0; i < N; i++)
    if (samples[i] > 1) {
      sum += samples[i];
      present += samples[i];
      total += samples[i];
      product *= samples[i];
    }
  CHECK(signbit(sum) && signbit(present));
  CHECK(signbit(creal(total)) && signbit(cimag(total)));
  CHECK(isinf(creal(product)) && cimag(product) == 1);

#pragma acc parallel loop gang
  for (int i = 0; i < N; i++) {
    double row = -0.0;
#pragma acc loop vector
    for (int j = 0; j < i; j++)
      if (samples[j] > 1)
        row += samples[j];
    rows[i] = row;
  }
  CHECK(signbit(rows[0]) && signbit(rows[N - 1]));
}
