// A bare `async` uses the default queue, which a routine or `set` chooses.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int main(void) {
  int initial = acc_get_default_async(), value[1] = {1};
#pragma acc set default_async(4)
  CHECK_EQ(acc_get_default_async(), 4);
#pragma acc serial copy(value) async
  value[0] = 2;
  acc_wait(4);
  CHECK_EQ(value[0], 2);
#pragma acc set default_async(6) if(value[0] == 0)
  CHECK_EQ(acc_get_default_async(), 4);
  acc_set_default_async(acc_async_default);
  CHECK_EQ(acc_get_default_async(), initial);
}
