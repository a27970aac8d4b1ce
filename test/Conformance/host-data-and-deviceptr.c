// host_data gives device addresses, and deviceptr takes them.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static void fill(int *device, int n) {
#pragma acc parallel loop deviceptr(device)
  for (int i = 0; i < n; ++i)
    device[i] = i;
}

int main(void) {
  int a[20], other[1], *p = other, *seen;
#pragma acc data copyout(a)
#pragma acc host_data use_device(a)
  fill(a, 20);
  CHECK_EQ(a[19], 19);
#pragma acc host_data use_device(p) if_present
  seen = p;
  CHECK(seen == other);
}
