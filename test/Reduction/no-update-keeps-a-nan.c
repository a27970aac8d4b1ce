// A maximum or minimum that no iteration updates keeps its value, even if that is a NaN.
// RUN: %check-run %s
#include "check.h"

#include <math.h>

static double largest(double peak, int rows, int columns, const double *samples) {
#pragma acc kernels copyin(samples[0:4])
  for (int i = 0; i < rows; i++) {
#pragma acc loop independent reduction(max:peak)
    for (int j = 0; j < columns; j++)
      peak = fmax(peak, samples[i * columns + j]);
  }
  return peak;
}

static void smallest_on_device(float *least, int n, const double *samples) {
  float value = *least;
#pragma acc data copy(value) copyin(samples[0:4])
#pragma acc parallel loop reduction(min:value)
  for (int i = 0; i < n; i++)
    value = fminf(value, (float)samples[i]);
  *least = value;
}

static long double largest_counter(long double peak, int n) {
#pragma acc parallel loop reduction(max:peak)
  for (int i = 0; i < n; i++)
    peak = peak > i ? peak : i;
  return peak;
}

int main(void) {
  CHECK(isnan(largest_counter(NAN, 0)));
  CHECK(largest_counter(1, 5) == 4);
  const double samples[] = {3, 8, 1, 4};
  CHECK(isnan(largest(NAN, 0, 2, samples)));
  CHECK(isnan(largest(NAN, 2, 0, samples)));
  CHECK(largest(NAN, 2, 2, samples) == 8);
  CHECK(largest(9, 0, 2, samples) == 9);
  float least = NAN;
  smallest_on_device(&least, 0, samples);
  CHECK(isnan(least));
  smallest_on_device(&least, 4, samples);
  CHECK(least == 1);
}
