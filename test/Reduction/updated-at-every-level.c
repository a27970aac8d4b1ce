// One variable is updated in gang, worker and vector code, and each update counts once.
// RUN: %check-run %s
#include "check.h"
#include "../Execution/Inputs/shapes.h"

enum { A = 5, B = 7, C = 40 };

static void check(int gangs, int workers, int lanes) {
  long sum = 3;
#pragma acc parallel num_gangs(gangs) num_workers(workers) vector_length(lanes) reduction(+:sum)
  {
    sum += 1000000000;
#pragma acc loop gang reduction(+:sum)
    for (int i = 0; i < A; i++) {
      sum += 1000000;
#pragma acc loop worker reduction(+:sum)
      for (int j = 0; j < B; j++) {
#pragma acc loop seq reduction(+:sum)
        for (int round = 0; round < 2; round++) {
#pragma acc loop vector reduction(+:sum)
          for (int k = 0; k < C; k++)
            sum++;
        }
        sum += 10000;
      }
    }
  }
  CHECK_EQ(sum, 3 + 1000000000L * gangs + 1000000 * A + 10000 * A * B + 2 * A * B * C);
}

int main(void) { for_each_shape(check); }
