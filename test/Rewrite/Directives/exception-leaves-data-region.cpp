// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static void fail() { throw 1; }

int main() {
  int a[4] = {};
  try {
#pragma acc data copy(a)
    {
#pragma acc serial
      a[0] = 7;
      fail();
    }
  } catch (int) {
  }
  CHECK(!acc_is_present(a, sizeof a));
  CHECK_EQ(a[0], 7);
}
