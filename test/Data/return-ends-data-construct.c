// A return ends each data construct that it leaves, and their data is copied back.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static int steps_until(int *a, int *b, int limit) {
#pragma acc data copy(a[0:8])
  {
#pragma acc data copyout(b[0:8])
    for (int step = 1; step < 100; step++) {
      int most = 0;
#pragma acc parallel loop reduction(max:most)
      for (int i = 0; i < 8; i++) {
        b[i] = a[i] += i;
        most = a[i] > most ? a[i] : most;
      }
      if (most >= limit)
        return step;
    }
  }
  return -1;
}

static void double_twice(int *a, int times) {
#pragma acc data copy(a[0:8])
  for (int t = 0;; t++) {
#pragma acc parallel loop
    for (int i = 0; i < 8; i++)
      a[i] *= 2;
    if (t + 1 == times)
      return;
  }
}

static void *device_address(int *a) {
#pragma acc host_data use_device(a)
  return a;
}

int main(void) {
  int a[8] = {0}, b[8];
  CHECK_EQ(steps_until(a, b, 20), 3);
  CHECK(!acc_is_present(a, sizeof a) && !acc_is_present(b, sizeof b));
  CHECK_EQ(b[7], 21);
  double_twice(a, 2);
  CHECK_EQ(a[7], 84);
#pragma acc data create(a)
  CHECK(device_address(a) == acc_deviceptr(a));
}
