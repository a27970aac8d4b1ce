// A variable that is present is reduced on the device: the host's copy is neither read nor written.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  double sum = 100, scaled[200];
#pragma acc enter data copyin(sum)
  sum = -1;
  for (int round = 0; round < 2; round++) {
#pragma acc parallel loop reduction(+:sum)
    for (int i = 0; i < 1000; i++)
      sum += i;
  }
  CHECK_EQ(sum, -1);
#pragma acc parallel loop present(sum)
  for (int i = 0; i < 200; i++)
    scaled[i] = sum + i;
  CHECK_EQ(scaled[199], 999299);
#pragma acc exit data copyout(sum)
  CHECK_EQ(sum, 999100);

#pragma acc parallel loop reduction(+:sum)
  for (int i = 0; i < 10; i++)
    sum += 1;
  CHECK_EQ(sum, 999110);
}
