// Code between loops runs once in each gang, once in each gang iteration, or once in each worker
// iteration, however many lanes there are.
// RUN: %check-run %s
#include "check.h"
#include "Inputs/shapes.h"

enum { A = 6, B = 9, C = 50 };

static int bump(int *counter) {
  int before;
#pragma acc atomic capture
  before = (*counter)++;
  return before;
}

static void check(int gangs, int workers, int lanes) {
  int counts[6] = {0}, before[A] = {0}, after[A][B] = {0};
#pragma acc parallel num_gangs(gangs) num_workers(workers) vector_length(lanes)
  {
    bump(&counts[0]);
#pragma acc loop gang
    for (int i = 0; i < A; i++) {
      before[i]++;
#pragma acc loop worker
      for (int j = 0; j < B; j++) {
        int ticket = bump(&counts[1]);
#pragma acc loop vector
        for (int k = 0; k < C; k++)
          if (ticket >= 0 && ticket < A * B)
            bump(&counts[2]);
        after[i][j] += before[i];
      }
      if (bump(&counts[3]) >= 0) {
#pragma acc loop vector
        for (int k = 0; k < C; k++)
          bump(&counts[4]);
      }
    }
    bump(&counts[5]);
  }
  const int want[6] = {gangs, A * B, A * B * C, A, A * C, gangs};
  for (int n = 0; n < 6; n++)
    CHECK_EQ(counts[n], want[n]);
  for (int n = 0; n < A * B; n++)
    CHECK_EQ(after[n / B][n % B], 1);
}

int main(void) { for_each_shape(check); }
