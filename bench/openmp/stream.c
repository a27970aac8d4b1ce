/* acc/stream.c, written with OpenMP for the host. */
#include "../harness.h"

static size_t n = (size_t)1 << 27;
static double *a, *b, *c, product;
static float *x, *y;

static void triad(size_t n, double *restrict a, const double *restrict b,
                  const double *restrict c) {
#pragma omp parallel for
  for (size_t i = 0; i < n; i++)
    a[i] = b[i] + 0.4 * c[i];
}

static double dot(size_t n, const double *a, const double *b) {
  double sum = 0;
#pragma omp parallel for reduction(+:sum)
  for (size_t i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

static void scale(int n, float *y, const float *x) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    y[i] = 0.4f * x[i];
}

static void step_triad(void) { triad(n, a, b, c); }
static void step_dot(void) { product = dot(n, b, c); }
static void step_scale(void) { scale((int)(2 * n), y, x); }

int main(void) {
  double triad_us, dot_us, scale_us;
  a = new_doubles(n, 1), b = new_doubles(n, 2), c = new_doubles(n, 3);
  x = new_floats(2 * n, 4), y = new_floats(2 * n, 5);
  triad_us = time_us(step_triad, 10);
  dot_us = time_us(step_dot, 10);
  scale_us = time_us(step_scale, 10);
  report("triad", triad_us, sum_doubles(a, n));
  report("dot", dot_us, product);
  report("scale-float", scale_us, sum_floats(y, 2 * n));
}
