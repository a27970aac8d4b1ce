// Queues are ordered by wait clauses and directives, with devnum and queues.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int main(void) {
  int a[1] = {1};
#pragma acc enter data copyin(a) async(1)
#pragma acc serial async(2) wait(1)
  a[0] += 2;
#pragma acc wait(devnum: 0: queues: 2) async(3)
#pragma acc set default_async(3)
  CHECK_EQ(acc_get_default_async(), 3);
#pragma acc serial async
  a[0] *= 5;
#pragma acc exit data copyout(a) async(4) wait(queues: 3)
  while (!acc_async_test(4)) {
  }
  CHECK_EQ(a[0], 15);
}
