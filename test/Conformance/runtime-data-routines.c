// The data routines of openacc.h share the directives' table.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int main(void) {
  int a[4] = {1, 2, 3, 4}, b[4] = {0};
  int *device = acc_malloc(sizeof b);
  acc_map_data(b, device, sizeof b);
  CHECK(acc_hostptr(device + 1) == b + 1);
  acc_copyin_async(a, sizeof a, 1);
  acc_memcpy_device_async(device, acc_deviceptr(a), sizeof a, 1);
#pragma acc serial present(a, b) async(1)
  a[0] = b[3] *= 10;
  acc_update_self_async(b, sizeof b, 1);
  acc_wait(1);
  acc_copyout(a, sizeof a);
  acc_unmap_data(b);
  acc_free(device);
  CHECK(a[0] == 40 && b[0] == 1 && b[3] == 40);
  CHECK(!acc_is_present(a, sizeof a) && !acc_is_present(b, sizeof b));
}
