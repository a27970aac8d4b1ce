/* The textbook triple loop on 4096x4096 floats, left to the compiler. */
#include "../harness.h"

enum { N = 4096 };
static float *a, *b, *c;

static void multiply(int n, const float *restrict a, const float *restrict b, float *restrict c) {
#pragma acc parallel loop collapse(2) present(a[0:n * n], b[0:n * n], c[0:n * n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

static void step(void) { multiply(N, a, b, c); }

int main(void) {
  double us;
  a = new_floats(N * N, 1), b = new_floats(N * N, 2), c = new_floats(N * N, 3);
#pragma acc data copyin(a[0:N * N], b[0:N * N]) copyout(c[0:N * N])
  us = time_us(step, 1);
  report("matmul", us, sum_floats(c, N * N));
}
