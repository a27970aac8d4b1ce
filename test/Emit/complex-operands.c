// Complex values mix with real ones and with each other as in C.
// RUN: %check-run %s -lm
#include "check.h"
#include <complex.h>

enum { COUNT = 12 };

#pragma acc routine seq
static void compute(double complex *out, double complex z, float complex w, int n) {
  static const double complex roots[4] = {1, I};
  double real = 8;
  *out++ = z * w - n;
  *out++ = n - z / w;
  *out++ = 5.0 / z;
  *out++ = -z + ~w;
  *out++ = (z == w) + 2 * (z != n) + 4 * !z;
  *out++ = (int)z + (float)w;
  *out++ = (w *= z);
  *out++ = (real += z);
  *out++ = z * 1e300 / (w * 1e300);
  *out++ = roots[n - 2] + roots[n];
  *out++ = z++;
  *out++ = z ? z : w;
}

int main(void) {
  double complex host[COUNT], device[COUNT];
  compute(host, 3 + 4 * I, 1 - 2 * I, 3);
#pragma acc serial copyout(device)
  compute(device, 3 + 4 * I, 1 - 2 * I, 3);
  for (int i = 0; i < COUNT; ++i)
    CHECK(cabs(device[i] - host[i]) < 1e-6);
}
