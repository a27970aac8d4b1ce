// The data routines share their counts with the directives.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>
#include "../Data/Inputs/probe.h"

int main(void) {
  int a[10] = {1, 2, 3};
  CHECK(!acc_deviceptr(a) && !acc_hostptr(NULL));
  int *device = acc_copyin(a, sizeof a);
  CHECK(device && device != a && acc_deviceptr(a + 3) == device + 3 &&
        acc_hostptr(device + 9) == a + 9);
  CHECK(acc_create(a + 1, sizeof *a) == device + 1);
  CHECK(acc_is_present(a + 9, sizeof *a) && !acc_is_present(a + 9, 2 * sizeof *a));

  a[0] = a[1] = 7;
  acc_update_device(a + 1, sizeof *a);
  acc_update_self(a, sizeof *a);
  CHECK(a[0] == 1 && on_device(a + 1) == 7);

  set_on_device(a + 2, 30);
#pragma acc exit data copyout(a)
  CHECK_EQ(a[2], 3);
  acc_copyout(a, sizeof a);
  CHECK(a[2] == 30 && !acc_is_present(a, sizeof a));

  acc_pcopyin(a, sizeof a);
  acc_present_or_create(a, sizeof a);
  set_on_device(a, 40);
  acc_copyout_finalize(a, sizeof a);
  CHECK(a[0] == 40 && !acc_is_present(a, sizeof a));

  acc_create(a, sizeof a);
#pragma acc enter data create(a)
#pragma acc enter data create(a)
  acc_delete(a, sizeof a);
  CHECK(acc_is_present(a, sizeof a));
  acc_delete_finalize(a, sizeof a);
  CHECK(a[0] == 40 && !acc_is_present(a, sizeof a));
}
