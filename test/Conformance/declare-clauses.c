// declare at file scope and in a function.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int scale = 3, offset, resident[2], linked[2] = {100, 200};
#pragma acc declare copyin(scale) create(offset) device_resident(resident) link(linked)

#pragma acc routine seq
static int apply(int x) { return x * scale + offset + resident[1] + linked[1]; }

static void compute(int *out) {
#pragma acc declare copyout(out[0:8])
#pragma acc parallel loop present(out[0:8]) copyin(linked)
  for (int i = 0; i < 8; ++i)
    out[i] = apply(i);
}

int main(void) {
  int out[8];
  offset = 10;
#pragma acc update device(offset)
#pragma acc serial
  resident[1] = 1000;
  CHECK(!acc_is_present(linked, sizeof linked));
  compute(out);
  CHECK(!acc_is_present(out, sizeof out));
  CHECK_EQ(out[7], 1231);
}
