// C may call the library's routines without their header, and still gets whole pointers.
// RUN: %check-run %s -Werror
// NOLINTFILE
#include "check.h"

int main(void) {
  int a[4] = {1, 2, 3, 4};
  int *device = acc_copyin(a, sizeof a);
  CHECK(acc_hostptr(device) == a);
#pragma acc parallel loop deviceptr(device)
  for (int i = 0; i < 4; i++)
    device[i] *= 2;
  acc_copyout(a, sizeof a);
  CHECK_EQ(a[3], 8);
}
