// Memory from acc_malloc is copied, mapped and counted.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static size_t free_memory(void) {
  return acc_get_property(0, acc_device_nvidia, acc_property_free_memory);
}

int main(void) {
  enum { N = 1 << 16 };
  static int a[N], b[N];
  CHECK(!acc_malloc(0) && !acc_malloc((size_t)1 << 60));
  acc_free(NULL);
  size_t before = free_memory();
  CHECK(before > 0 && before <= acc_get_property(0, acc_device_nvidia, acc_property_memory));
  int *device = acc_malloc(2 * sizeof a);
  size_t during = free_memory();
  CHECK(during <= before - 2 * sizeof a);

  a[N - 1] = 5;
  acc_memcpy_to_device(device, a, sizeof a);
  acc_memcpy_device(device + N, device, sizeof a);
  acc_map_data(b, device + N, sizeof b);
  CHECK(acc_deviceptr(b) == device + N);
#pragma acc serial copy(b)
  b[N - 1] *= 3;
  CHECK_EQ(b[N - 1], 0);
  acc_unmap_data(b);
  CHECK(!acc_is_present(b, sizeof b));
  acc_memcpy_from_device(b, device + N, sizeof b);
  CHECK_EQ(b[N - 1], 15);
  acc_free(device);
  CHECK(free_memory() >= during + 2 * sizeof a);
}
