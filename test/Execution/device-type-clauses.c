// Clauses after device_type apply to that device alone, and override the defaults before it.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int named = 0, other = 0, star = 0, visits[20][30] = {0};
#pragma acc parallel reduction(+:named) num_gangs(2) device_type(*) num_gangs(3) device_type(nvidia) num_gangs(5)
  named++;
#pragma acc parallel reduction(+:other) num_gangs(2) dtype(radeon, host) num_gangs(7)
  other++;
#pragma acc parallel reduction(+:star) num_gangs(2) device_type(radeon) num_gangs(7) device_type(*) num_gangs(4)
  star++;
  CHECK_EQ(named, 5);
  CHECK_EQ(other, 2);
  CHECK_EQ(star, 4);

#pragma acc parallel loop device_type(nvidia) gang vector collapse(2) device_type(*) seq
  for (int i = 0; i < 20; i++)
    for (int j = 0; j < 30; j++)
      visits[i][j]++;
  for (int n = 0; n < 600; n++)
    CHECK_EQ(visits[n / 30][n % 30], 1);
}
