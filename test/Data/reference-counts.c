// Data moves only when it first arrives and when both of its counts have fallen to zero.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>
#include "Inputs/probe.h"

int main(void) {
  int a[4] = {1};
#pragma acc enter data copyin(a)
  a[0] = 2;
#pragma acc enter data copyin(a[0:2])
#pragma acc data copy(a)
  {
    CHECK_EQ(on_device(a), 1);
#pragma acc exit data copyout(a)
#pragma acc exit data copyout(a)
#pragma acc exit data copyout(a)
    CHECK_EQ(a[0], 2);
    set_on_device(a, 3);
  }
  CHECK_EQ(a[0], 3);
  CHECK(!acc_is_present(a, sizeof a));

#pragma acc data copy(a)
  {
#pragma acc enter data create(a)
#pragma acc enter data create(a)
    set_on_device(a, 4);
  }
  CHECK_EQ(a[0], 3);
#pragma acc exit data copyout(a) finalize
  CHECK_EQ(a[0], 4);

#pragma acc data copyin(a)
  {
#pragma acc exit data delete(a) finalize
    set_on_device(a, 5);
  }
  // Leaving data that is absent is not an error.
#pragma acc exit data copyout(a)
  CHECK_EQ(a[0], 4);
}
