// A false `if` skips a data directive's actions. The condition is read once, on entry.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int main(void) {
  int a[2] = {1, 1}, condition = 0;
#pragma acc enter data copyin(a) if(condition)
#pragma acc data copy(a) if(condition)
  {
    CHECK(!acc_is_present(a, sizeof a));
    condition = 1;
#pragma acc serial
    a[0] = 2;
    CHECK_EQ(a[0], 2);
  }
#pragma acc data copy(a) if(condition)
  {
    condition = 0;
#pragma acc serial
    a[0] = 3;
    CHECK_EQ(a[0], 2);
  }
  CHECK_EQ(a[0], 3);
#pragma acc enter data copyin(a)
#pragma acc exit data delete(a) if(condition)
  CHECK(acc_is_present(a, sizeof a));
}
