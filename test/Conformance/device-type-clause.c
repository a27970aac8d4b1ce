// Clauses after a device_type that matches replace the default ones; others have no effect.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int gangs = 0;
#pragma acc parallel reduction(+:gangs) num_gangs(2) device_type(nvidia) num_gangs(5)
  gangs += 1;
  CHECK_EQ(gangs, 5);
#pragma acc parallel reduction(+:gangs) num_gangs(2) device_type(radeon) num_gangs(9)
  gangs += 1;
  CHECK_EQ(gangs, 7);
#pragma acc parallel reduction(+:gangs) device_type(*) num_gangs(1) device_type(nvidia) num_gangs(3)
  gangs += 1;
  CHECK_EQ(gangs, 10);
}
