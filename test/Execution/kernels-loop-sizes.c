// In `kernels`, sizes go on the loops or on the construct, and differ from nest to nest.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { R = 30, C = 70 };
  int visits[R][C] = {0}, gangs = 3, total = 0;
#pragma acc kernels copy(visits)
  {
#pragma acc loop independent gang(num:gangs) worker(num:2)
    for (int r = 0; r < R; r++)
#pragma acc loop independent vector(length:32)
      for (int c = 0; c < C; c++)
        visits[r][c]++;
#pragma acc loop gang(7) vector(64) collapse(2)
    for (int r = 0; r < R; r++)
      for (int c = 0; c < C; c++)
        visits[r][c] *= 5;
  }
#pragma acc kernels loop num_gangs(2) num_workers(2) vector_length(64) reduction(+:total)
  for (int r = 0; r < R; r++)
#pragma acc loop reduction(+:total)
    for (int c = 0; c < C; c++)
      total += visits[r][c] == 5;
  CHECK_EQ(total, R * C);
}
