// collapse(force:) takes nests with code between the loops, which may run more than once.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { R = 13, C = 45 };
  int out[R][C] = {0}, scale[R], finished[R] = {0};
  for (int r = 0; r < R; r++)
    scale[r] = r * r;
#pragma acc parallel loop collapse(force:2)
  for (int r = 0; r < R; r++) {
    int factor = scale[r] + 1;
    for (int c = 0; c < C; c++)
      out[r][c] += factor * c;
#pragma acc atomic write
    finished[r] = factor;
  }
  for (int r = 0; r < R; r++) {
    CHECK_EQ(finished[r], r * r + 1);
    for (int c = 0; c < C; c++)
      CHECK_EQ(out[r][c], (r * r + 1) * c);
  }
}
