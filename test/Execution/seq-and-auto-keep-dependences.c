// `seq` loops run in order, and so do `auto` loops and unmarked ones that carry a dependence.
// RUN: %check-run %s
#include "check.h"

enum { N = 400, C = 40 };

static void shift(int *to, const int *from, int n) {
#pragma acc parallel loop auto present(to[0:n], from[0:n])
  for (int i = 0; i < n; i++)
    to[i] = from[i] + 1;
}

int main(void) {
  int a[N] = {0}, b[N] = {0}, c[N] = {0}, d[N] = {0}, bins[3] = {0}, grid[C][C] = {0};
#pragma acc parallel loop seq
  for (int i = 1; i < N; i++)
    a[i] += a[i - 1] + 1;
#pragma acc parallel loop auto
  for (int i = N - 2; i >= 0; i--)
    b[i] += b[i + 1] + 1;
#pragma acc parallel loop auto
  for (int i = 0; i < N; i++)
    bins[a[i] % 3] = 2 * bins[a[i] % 3] % 1009 + 1;
#pragma acc data copy(c)
  shift(c + 1, c, N - 1);
#pragma acc parallel
  for (int i = 1; i < N; i++)
    d[i] = d[i - 1] + 1;
#pragma acc parallel loop gang
  for (int r = 0; r < C; r++)
    for (int k = 1; k < C; k++)
      grid[r][k] += grid[r][k - 1] + r;

  int want[3] = {0};
  for (int i = 0; i < N; i++) {
    CHECK(a[i] == i && b[i] == N - 1 - i && c[i] == i && d[i] == i);
    want[i % 3] = 2 * want[i % 3] % 1009 + 1;
  }
  for (int n = 0; n < 3; n++)
    CHECK_EQ(bins[n], want[n]);
  for (int n = 0; n < C * C; n++)
    CHECK_EQ(grid[n / C][n % C], (n / C) * (n % C));
}
