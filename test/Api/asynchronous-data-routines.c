// The _async routines take their turn on a queue with the regions.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

enum { N = 100 };

int main(void) {
  int a[N] = {[N - 1] = 1}, b[N] = {[N - 1] = 20}, c[N], d[N];
  int *scratch = acc_malloc(2 * sizeof a);
  acc_copyin_async(a, sizeof a, 1);
  acc_create_async(b, sizeof b, 1);
  acc_update_device_async(b, sizeof b, 1);
#pragma acc parallel loop present(a, b) async(1)
  for (int i = 0; i < N; i++)
    a[i] += b[i], b[i]++;
  acc_update_self_async(b, sizeof b, 1);
  acc_memcpy_device_async(scratch, acc_deviceptr(a), sizeof a, 1);
  acc_memcpy_from_device_async(c, scratch, sizeof c, 1);
  acc_copyout_async(a, sizeof a, 1);
  acc_delete_async(b, sizeof b, 1);
  acc_wait(1);
  CHECK(a[N - 1] == 21 && b[N - 1] == 21 && c[N - 1] == 21);

  acc_create(d, sizeof d);
  acc_memcpy_to_device_async(acc_create(d, sizeof d), c, sizeof c, 2);
  acc_copyout_finalize_async(d, sizeof d, 2);
  acc_wait_all();
  CHECK(d[N - 1] == 21 && !acc_is_present(d, sizeof d) && !acc_is_present(b, sizeof b));
  acc_free(scratch);
}
