// Worker and vector reductions start from the variable's value, and every lane sees the result.
// RUN: %check-run %s
#include "check.h"
#include "../Execution/Inputs/shapes.h"

enum { A = 5, B = 7, C = 75 };

static void check(int gangs, int workers, int lanes) {
  int by_vector[A][B][C], by_worker[A], by_both[A], by_combined[A];
#pragma acc parallel loop gang num_gangs(gangs) num_workers(workers) vector_length(lanes)
  for (int i = 0; i < A; i++) {
    int w = 1000, both = i, combined = -5;
#pragma acc loop worker reduction(+:w, both)
    for (int j = 0; j < B; j++) {
      int v = j;
#pragma acc loop vector reduction(+:v, both)
      for (int k = 0; k < 10 * j; k++)
        v += i, both += 2;
#pragma acc loop vector
      for (int k = 0; k < C; k++)
        by_vector[i][j][k] = v;
      w += v, both++;
    }
#pragma acc loop worker vector reduction(max:combined)
    for (int k = 0; k < C * i; k++)
      combined = combined > k ? combined : k;
    by_worker[i] = w, by_both[i] = both, by_combined[i] = combined;
  }
  for (int i = 0; i < A; i++) {
    CHECK_EQ(by_worker[i], 1000 + 21 * (1 + 10 * i));
    CHECK_EQ(by_both[i], i + B + 420);
    CHECK_EQ(by_combined[i], i ? C * i - 1 : -5);
    for (int n = 0; n < B * C; n++)
      CHECK_EQ(by_vector[i][n / C][n % C], n / C * (1 + 10 * i));
  }
}

int main(void) { for_each_shape(check); }
