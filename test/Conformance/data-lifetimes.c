// Reference counts, finalize, if_present, no_create and the old spellings.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int main(void) {
  int a[4] = {1, 2, 3, 4}, absent[4] = {0};
#pragma acc enter data pcopyin(a)
#pragma acc enter data present_or_create(a[1:2])
#pragma acc enter data create(a)
#pragma acc serial no_create(a, absent)
  a[1] = a[2] = 0;
#pragma acc exit data copyout(a)
  CHECK_EQ(a[1], 2);
#pragma acc update self(a[1:1], absent) if_present
  CHECK(a[1] == 0 && a[2] == 3);
#pragma acc data present(a)
  {
#pragma acc exit data delete(a) finalize
    CHECK(acc_is_present(a, sizeof a));
  }
  CHECK(!acc_is_present(a, sizeof a));
  CHECK_EQ(a[2], 3);
}
