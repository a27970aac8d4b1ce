// In `kernels`, num_gangs is for the loops. The code between them runs once.
// RUN: %check-run %s -gpu=exactsizes
#include "check.h"

#pragma acc routine seq
__attribute__((noinline)) static void bump(int *values, int count) {
  for (int i = 0; i < count; i++)
    values[i]++;
}

int main(void) {
  int values[8] = {0};
#pragma acc kernels num_gangs(3) copy(values)
  {
    bump(values, 8);
#pragma acc loop gang independent
    for (int i = 0; i < 8; i++)
      values[i] += i;
  }
  for (int i = 0; i < 8; i++)
    CHECK(values[i] == 1 + i);
}
