// use_device gives host code the device's address, and deviceptr takes one as it is.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static void fill(int *device, int n, int value) {
#pragma acc data deviceptr(device)
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
    device[i] = value;
}

static void poke(int *device) {
#pragma acc declare deviceptr(device)
#pragma acc kernels
  device[0] = -1;
}

int main(void) {
  int a[20] = {0}, absent[2], *p = a + 10, *q = absent, scalar = 0, no = 0;
  int *const host_a = a, *const host_absent = absent;
#pragma acc data copy(a, scalar)
  {
    void *device_a = acc_deviceptr(a);
#pragma acc host_data use_device(a, p, scalar)
    {
      CHECK(a == device_a && p == a + 10);
      CHECK_EQ(sizeof a, 20 * sizeof(int));
      fill(&a[2], 3, 1);
      fill(p, 10, 2);
      poke(&scalar);
    }
    CHECK(p == host_a + 10);
#pragma acc host_data use_device(a) if(no)
    CHECK(a == host_a);
#pragma acc host_data use_device(p, q) if_present
    CHECK(p != host_a + 10 && q == host_absent);
  }
  CHECK_EQ(scalar, -1);
  for (int i = 0; i < 20; i++)
    CHECK_EQ(a[i], i >= 10 ? 2 : i >= 2 && i < 5);
}
