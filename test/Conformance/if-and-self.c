// A false if clause, or a true self clause, runs the region on the host's data.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int main(void) {
  for (int offload = 0; offload < 2; ++offload) {
    int on_device[3];
#pragma acc parallel if (offload) num_gangs(1) copyout(on_device[0:1])
    on_device[0] = acc_on_device(acc_device_not_host);
#pragma acc serial self(!offload) copyout(on_device[1:1])
    on_device[1] = acc_on_device(acc_device_nvidia);
#pragma acc kernels if (offload) copyout(on_device[2:1])
    on_device[2] = !acc_on_device(acc_device_host);
    for (int i = 0; i < 3; ++i)
      CHECK_EQ(on_device[i] != 0, offload);
#pragma acc data create(on_device) if (offload)
    CHECK_EQ(acc_is_present(on_device, sizeof on_device) != 0, offload);
  }
}
