// With the host as the current device, regions run there on the host's own memory.
// RUN: %check-run %s
// RUN: env ACC_DEVICE_TYPE=HOST %t.emulate starts-on-host
#include "check.h"
#include <openacc.h>

static int runs_on_host(void) {
  int answer;
#pragma acc serial copyout(answer)
  answer = acc_on_device(acc_device_host);
  return answer != 0;
}

int main(int argc, char **argv) {
  int a[2] = {0};
  CHECK_EQ(runs_on_host(), argc > 1 && argv[1]);
  acc_set_device_type(acc_device_host);
  CHECK(runs_on_host() && acc_get_device_type() == acc_device_host);
#pragma acc serial copyin(a)
  a[0] = 1;
  CHECK(a[0] == 1 && acc_deviceptr(a) == a && acc_is_present(a, sizeof a));
#pragma acc set device_type(nvidia)
  CHECK(!runs_on_host() && !acc_is_present(a, sizeof a));
}
