// Nests with reuse are right at sizes that no tile divides, with and without transposition.
// RUN: %check-run %s
#include "check.h"

static void check(int m, int n, int p) {
  float *a = malloc(sizeof(float[m][p + 1])), *b = malloc(sizeof(float[p + 1][n]));
  float *restrict c = malloc(sizeof(float[m][n])), *restrict t = malloc(sizeof(float[n][m]));
  for (int i = 0; i < m * p; i++)
    a[i] = (float)(i % 7 - 3);
  for (int i = 0; i < p * n; i++)
    b[i] = (float)(i % 5 - 1);
#pragma acc data copyin(a[0:m * p], b[0:p * n]) create(c[0:m * n]) copyout(t[0:m * n])
  {
#pragma acc parallel loop collapse(2)
    for (int i = 0; i < m; i++)
      for (int j = 0; j < n; j++) {
        float sum = (float)i;
        for (int k = 0; k < p; k++)
          sum += a[i * p + k] * b[k * n + j];
        c[i * n + j] = sum;
      }
#pragma acc parallel loop collapse(2)
    for (int i = 0; i < m; i++)
      for (int j = 0; j < n; j++)
        t[j * m + i] = c[i * n + j];
  }
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) {
      float want = (float)i;
      for (int k = 0; k < p; k++)
        want += a[i * p + k] * b[k * n + j];
      CHECK_EQ(t[j * m + i], want);
    }
  free(a), free(b), free(c), free(t);
}

int main(void) {
  check(1, 1, 1);
  check(5, 3, 0);
  check(64, 64, 32);
  check(67, 131, 45);
  check(200, 1, 70);
}
