// Loops that look like one nest are not collapsed or interchanged where that changes the result.
// RUN: %check-run %s
#include "check.h"

enum { R = 12, C = 70 };

int main(void) {
  int triangle[R][C] = {0}, prefix[R][C], heads[R] = {0}, sweeps[C][R] = {0}, none = 0;
#pragma acc parallel loop
  for (int r = 0; r < R; r++)
#pragma acc loop
    for (int c = r; c < 5 * r; c++)
      triangle[r][c]++;
#pragma acc parallel loop
  for (int r = 0; r < R; r++) {
    heads[r]++;
#pragma acc loop
    for (int c = 0; c < none; c++)
      triangle[r][c] = -1;
  }
#pragma acc parallel loop
  for (int r = 0; r < R; r++) {
    int running = 0;
    for (int c = 0; c < C; c++)
      prefix[r][c] = running += r;
  }
#pragma acc parallel loop
  for (int r = 0; r < R; r++)
#pragma acc loop seq
    for (int c = 1; c < C; c++)
      sweeps[c][r] = sweeps[c - 1][r] + r;
#pragma acc parallel loop
  for (int r = 0; r < R; r++) {
    int c;
    for (c = 0; c < C - r; c++)
      prefix[r][c] += 1;
    heads[r] += c;
  }
  for (int r = 0; r < R; r++) {
    CHECK_EQ(heads[r], 1 + C - r);
    for (int c = 0; c < C; c++) {
      CHECK_EQ(triangle[r][c], c >= r && c < 5 * r);
      CHECK_EQ(prefix[r][c], r * (c + 1) + (c < C - r));
      CHECK_EQ(sweeps[c][r], r * c);
    }
  }
}
