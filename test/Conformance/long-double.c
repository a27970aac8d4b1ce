// long double keeps the host's layout in memory, and is computed as double.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  long double values[5] = {1, -2.5, 0, 1e300, 0.125}, sum = 1;
#pragma acc parallel loop reduction(+:sum)
  for (int i = 0; i < 5; ++i) {
    values[i] *= 2;
    sum += i == 3 ? 0 : values[i];
  }
  CHECK(values[1] == -5 && values[2] == 0 && values[3] == 2e300);
  CHECK_EQ(sum, -1.75);
}
