/* acc/laplace.c, written with OpenMP for the host. */
#include "../harness.h"
#include <math.h>

enum { N = 8192 };
static double *from, *to, change;

static double relax(int n, double *restrict next, const double *restrict a) {
  double error = 0;
#pragma omp parallel for reduction(max:error)
  for (int j = 1; j < n - 1; j++) {
    for (int i = 1; i < n - 1; i++) {
      next[j * n + i] =
          0.25 * (a[j * n + i + 1] + a[j * n + i - 1] + a[(j - 1) * n + i] + a[(j + 1) * n + i]);
      error = fmax(error, fabs(next[j * n + i] - a[j * n + i]));
    }
  }
  return error;
}

static void step(void) { change = relax(N, to, from); }

int main(void) {
  double us;
  from = new_doubles(N * N, 1), to = new_doubles(N * N, 2);
  us = time_us(step, 10);
  report("laplace", us, change * sum_doubles(to, N * N));
}
