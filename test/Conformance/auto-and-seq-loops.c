// A dependence keeps an auto loop in order, as seq does.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int a[500] = {1};
#pragma acc parallel loop auto num_gangs(1)
  for (int i = 1; i < 500; ++i)
    a[i] = a[i - 1] + 1;
  CHECK_EQ(a[499], 500);
#pragma acc parallel loop seq
  for (int i = 498; i >= 0; --i)
    a[i] = a[i + 1] + 1;
  CHECK_EQ(a[0], 999);
}
