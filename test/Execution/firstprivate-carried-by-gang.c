// A gang's firstprivate copy lasts from one of its iterations to the next.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int seen = 100, order[12];
#pragma acc parallel num_gangs(1) vector_length(64) firstprivate(seen)
  {
#pragma acc loop seq
    for (int i = 0; i < 12; i++) {
      seen += i;
#pragma acc loop vector
      for (int lane = 0; lane < 64; lane++)
        if (lane == 5 * i)
          order[i] = seen;
    }
  }
  for (int i = 0; i < 12; i++)
    CHECK_EQ(order[i], 100 + i * (i + 1) / 2);
}
