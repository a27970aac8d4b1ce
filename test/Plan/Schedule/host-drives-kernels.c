// Loops and branches around the nests of a kernels region, whose headers the host can or cannot
// work out.
// RUN: %check-run %s
// RUN: %translate --dump=plan %s | FileCheck %s
#include "check.h"

enum { STEPS = 5, N = 3000 };
static int history[STEPS], field[N], limit[1] = {STEPS};

int main(void) {
  int t, steps = STEPS, rounds = 0;
#pragma acc kernels
  {
    int twice = 2 * steps;
    // CHECK: [[@LINE+1]]: Sequential loop scheduled on host
    for (int s = 1; s < twice; s += 2)
#pragma acc loop independent
      for (int i = 0; i < N; i++)
        field[s % 4 == 1 ? i : N - 1 - i] += s;
    if (steps > STEPS)
      for (int i = 0; i < N; i++)
        field[i] = -1;
  }
  CHECK_EQ(field[N - 1], 25);

#pragma acc kernels loop
  // CHECK: [[@LINE+1]]: Sequential loop scheduled on host
  for (t = 0; t < limit[0]; t++) {
    history[t] = t ? history[t - 1] + field[0] : 1;
    for (int i = 0; i < N; i++)
      field[i] += t;
  }
  CHECK_EQ(history[STEPS - 1], 1 + 25 + 26 + 28 + 31);

#pragma acc kernels
  while (field[0] < 100) {
    for (int i = 0; i < N; i++)
      field[i] *= 2;
    rounds++;
  }
  CHECK_EQ(rounds, 2);
  CHECK_EQ(field[N - 1], 140);
}
