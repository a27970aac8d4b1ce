// Null pointers and empty sections map nothing and are no error.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int main(void) {
  int *null = NULL, a[8] = {0}, *inside = a + 2, none = 0, is_null = 0;
  struct {
    int *p;
  } holder = {NULL};
#pragma acc enter data copyin(null[0:none], a[0:none])
  CHECK(!acc_is_present(a, sizeof *a));
#pragma acc update self(null[0:none], a[3:none])
#pragma acc serial copy(null[0:none], holder, holder.p[0:none], is_null)
  is_null = !null && !holder.p;
  CHECK(is_null);
#pragma acc parallel loop present(a[0:none]) copyout(inside[0:none])
  for (int i = 0; i < none; i++)
    inside[i] = a[i];
#pragma acc exit data copyout(null[0:none]) delete(a[0:none])

  // An empty section of data that is present still gives its device address.
#pragma acc data copy(a)
#pragma acc serial copy(inside[0:0])
  inside[1] = 4;
  CHECK_EQ(a[3], 4);
}
