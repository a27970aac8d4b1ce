// A device can be chosen, started, shut down and used again.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static int runs_on_host(void) {
  int answer;
#pragma acc serial copyout(answer)
  answer = acc_on_device(acc_device_host);
  return answer;
}

int main(void) {
  CHECK_EQ(_OPENACC, 202506);
#pragma acc init device_type(nvidia) device_num(0)
  CHECK(!runs_on_host());
#pragma acc set device_type(host)
  CHECK(runs_on_host());
#pragma acc set device_type(nvidia) device_num(0)
#pragma acc shutdown
  CHECK(!runs_on_host());
  CHECK_EQ(acc_get_device_type(), acc_device_nvidia);
}
