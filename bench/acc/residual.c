/* A convergence test on 128x128 cells: two sums that the host needs after every call. */
#include "../harness.h"
#include <math.h>

enum { W = 130, SIZE = W * W };
static double *coefficients, *temperature, ratio;

static double residual(const double *restrict c, const double *restrict t) {
  double error = 0, scale = 0;
#pragma acc kernels loop present(c[0:6 * SIZE], t[0:SIZE]) reduction(+:error, scale)
  for (int j = 1; j < W - 1; j++)
    for (int i = 1; i < W - 1; i++) {
      int p = j * W + i;
      double centre = c[p] * t[p];
      double around = c[SIZE + p] * t[p - 1] + c[2 * SIZE + p] * t[p + 1] +
                      c[3 * SIZE + p] * t[p - W] + c[4 * SIZE + p] * t[p + W];
      error += fabs(centre - around - c[5 * SIZE + p]);
      scale += fabs(centre);
    }
  return error / scale;
}

static void step(void) { ratio = residual(coefficients, temperature); }

int main(void) {
  double us;
  coefficients = new_doubles(6 * SIZE, 1);
  temperature = new_doubles(SIZE, 2);
#pragma acc data copyin(coefficients[0:6 * SIZE], temperature[0:SIZE])
  us = time_us(step, 1500);
  report("residual", us, ratio);
}
