// An atomic statement may carry OpenMP's directive too, before or after ours.
// REQUIRES: openmp
// RUN: %check-run %s -mp
#include "check.h"

int main(void) {
  int count = 0;
#pragma acc parallel loop copy(count)
  for (int i = 0; i < 50; i++) {
#pragma omp atomic
#pragma acc atomic
    count += 1;
#pragma acc atomic
#pragma omp atomic
    count += 2;
  }
  CHECK_EQ(count, 150);
}
