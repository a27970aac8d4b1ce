// Three gang dimensions, and the num and static arguments.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int cube[5][6][7] = {{{0}}};
#pragma acc parallel num_gangs(3, 2, 4)
#pragma acc loop gang(dim: 3)
  for (int i = 0; i < 5; ++i)
#pragma acc loop gang(dim: 2)
    for (int j = 0; j < 6; ++j)
#pragma acc loop gang(dim: 1)
      for (int k = 0; k < 7; ++k)
        cube[i][j][k] += 1;
  for (int n = 0; n < 5 * 6 * 7; ++n)
    CHECK_EQ(cube[n / 42][n / 7 % 6][n % 7], 1);

  // With chunks of 4 dealt to 3 gangs, a gang's own counter tells which iterations it was given.
  int turn[30], count = 0;
#pragma acc parallel num_gangs(3) firstprivate(count)
#pragma acc loop gang(static: 4)
  for (int i = 0; i < 30; ++i)
    turn[i] = count++;
  for (int i = 0; i < 30; ++i)
    CHECK_EQ(turn[i], i / 12 * 4 + i % 4);

#pragma acc kernels loop independent gang(num: 2) worker(num: 3) vector(length: 32)
  for (int i = 0; i < 30; ++i)
    turn[i] = -i;
  for (int i = 0; i < 30; ++i)
    CHECK_EQ(turn[i], -i);
}
