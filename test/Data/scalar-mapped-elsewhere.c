// A scalar in no visible clause is firstprivate in `parallel` though it is present, and `kernels`
// uses the device's copy.
// RUN: %check-run %s
#include "check.h"

static int scale = 1;

int main(void) {
  int out[2];
#pragma acc enter data copyin(scale)
  scale = 2;
#pragma acc parallel num_gangs(1)
  out[0] = scale;
#pragma acc kernels
  out[1] = scale++;
  CHECK(out[0] == 2 && out[1] == 1 && scale == 2);
  scale = 9;
#pragma acc exit data copyout(scale)
  CHECK_EQ(scale, 2);
}
