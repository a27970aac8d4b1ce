// Programs write the number of the synchronous queue itself: -1 for LLVM, or -2 for GCC.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int main(void) {
  int a[100] = {0};
  for (int queue = -1; queue >= -2; queue--) {
#pragma acc parallel loop copy(a) async(queue)
    for (int i = 0; i < 100; i++)
      a[i] += i;
    CHECK_EQ(a[99], -queue * 99);
    acc_set_default_async(queue);
    CHECK_EQ(acc_get_default_async(), acc_async_sync);
    CHECK_EQ(acc_wait_any(1, &queue), -1);
  }
}
