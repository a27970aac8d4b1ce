// An inner loop that has a level but cannot be counted runs in order, around parallel loops.
// RUN: %check-run %s
// RUN: %cc -acc=multicore %s -I%S/../Inputs -o %t && %t
#include "check.h"

int main(void) {
  int values[5][64], powers[5];
  for (int k = 0; k < 5 * 64; k++)
    values[k / 64][k % 64] = k / 64 + 1;
#pragma acc parallel loop gang num_workers(2)
  for (int row = 0; row < 5; row++) {
#pragma acc loop worker
    for (int half = 32; half > 0; half /= 2)
#pragma acc loop vector
      for (int k = 0; k < half; k++)
        values[row][k] += values[row][k + half];
    int sum = 0;
#pragma acc loop vector reduction(+:sum)
    for (int power = 1; power <= 1 << row; power *= 2)
      sum += power;
    powers[row] = sum;
  }
#pragma acc parallel loop gang vector
  for (int row = 0; row < 5; row++)
#pragma acc loop gang vector
    for (int k = 1; k < 64; k *= 2)
      values[row][0]++;
  for (int row = 0; row < 5; row++) {
    CHECK_EQ(values[row][0], 64 * (row + 1) + 6);
    CHECK_EQ(powers[row], (2 << row) - 1);
  }
}
