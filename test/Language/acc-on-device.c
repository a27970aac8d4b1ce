// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static int where(acc_device_t asked) {
  // The device never gets here, so the call need not be translated.
  if (acc_on_device(acc_device_host))
    fflush(stdout);
  return acc_on_device(asked);
}

int main(void) {
  acc_device_t asked[3] = {acc_device_host, acc_device_not_host, acc_device_nvidia};
  int got[3];
#pragma acc parallel loop copyin(asked) copyout(got)
  for (int i = 0; i < 3; i++)
    got[i] = where(asked[i]);
  CHECK(!got[0] && got[1] && got[2]);
  CHECK(where(acc_device_host));
}
