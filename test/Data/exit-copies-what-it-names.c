// The last exit copies back the section that it names, and frees the whole mapping.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int main(void) {
  int a[30] = {0};
#pragma acc enter data copyin(a)
#pragma acc parallel loop
  for (int i = 0; i < 30; i++)
    a[i] = 1;
#pragma acc exit data copyout(a[10:5])
  CHECK(!acc_is_present(a, sizeof *a));
  for (int i = 0; i < 30; i++)
    CHECK_EQ(a[i], i >= 10 && i < 15);
}
