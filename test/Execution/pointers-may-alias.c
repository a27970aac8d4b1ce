// Without `restrict`, two pointers may name one element within an iteration.
// RUN: %check-run %s
#include "check.h"

enum { N = 1024 };

static void update(float *a, float *b, const float *c, int n) {
#pragma acc parallel loop present(a[0:n], b[0:n], c[0:n])
  for (int i = 0; i < n; i++) {
    a[i] = c[i] + 1;
    b[i] += c[i];
    a[i] += c[i];
  }
}

int main(void) {
  static float x[N], y[N], z[N];
#pragma acc data copy(x, y, z)
  {
    update(x, x, x, N);
    update(y, z, y, N);
  }
  for (int i = 0; i < N; i++)
    CHECK(x[i] == 4 && y[i] == 2 && z[i] == 1);
}
