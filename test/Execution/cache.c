// `cache` never changes a result: with halos, ragged ends, written data and divergent lanes.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { N = 333, R = 21, C = 50 };
  int in[N], out[N] = {0}, grid[R][C], blurred[R][C] = {0};
  for (int i = 0; i < N; i++)
    in[i] = i * i;
  for (int n = 0; n < R * C; n++)
    grid[n / C][n % C] = n;
#pragma acc parallel loop gang vector
  for (int i = 1; i < N - 1; i++) {
#pragma acc cache(readonly: in[i - 1:3])
    if (i % 5 == 0)
      continue;
    out[i] = in[i - 1] - 2 * in[i] + in[i + 1];
  }
#pragma acc parallel loop
  for (int i = 0; i < N; i++) {
#pragma acc cache(out[i])
    out[i] += 10;
  }
#pragma acc parallel loop tile(16, 8)
  for (int r = 1; r < R - 1; r++)
    for (int c = 1; c < C - 1; c++) {
#pragma acc cache(grid[r - 1:3][c - 1:3])
      blurred[r][c] = grid[r - 1][c - 1] + grid[r + 1][c + 1];
    }
  for (int i = 1; i < N - 1; i++)
    CHECK_EQ(out[i], i % 5 ? 12 : 10);
  for (int r = 1; r < R - 1; r++)
    for (int c = 1; c < C - 1; c++)
      CHECK_EQ(blurred[r][c], 2 * grid[r][c]);
}
