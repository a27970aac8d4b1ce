// if(false) and self(true) run the region on the host, on the host's data, and move nothing.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static void check(int condition) {
  int on_host[4] = {0}, a[50] = {0}, sum = 1, scalar = 7;
#pragma acc data copyin(a)
  {
#pragma acc parallel loop if(condition) reduction(+:sum) copy(on_host)
    for (int i = 0; i < 50; i++) {
      a[i] = 1, sum += i;
      if (i == 0)
        on_host[0] = acc_on_device(acc_device_host);
    }
    CHECK_EQ(a[49], !condition);
#pragma acc serial self(!condition)
    on_host[1] = acc_on_device(acc_device_host), scalar++;
#pragma acc kernels if(condition * 0.25)
    on_host[2] = acc_on_device(acc_device_host);
#pragma acc parallel self num_gangs(1)
    on_host[3] = acc_on_device(acc_device_host);
  }
  CHECK_EQ(sum, 1226);
  CHECK_EQ(scalar, 7);
  for (int n = 0; n < 3; n++)
    CHECK_EQ(!!on_host[n], !condition);
  CHECK(on_host[3]);
}

int main(void) {
  check(0);
  check(1);
}
