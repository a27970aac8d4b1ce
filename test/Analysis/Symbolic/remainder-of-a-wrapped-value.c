// The remainder of a sum that wraps around is still bounded by its divisor, and is not taken to be
// the remainder of the true sum.
// RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
#include "check.h"

// CHECK: Generating implicit copyin(ring[:{{.*}}70{{.*}}])
static void gather(int n, int shift, const int *ring, int *out) {
#pragma acc kernels
  for (int i = 1; i < n; i += 2)
    out[i] = ring[(unsigned)(i + shift) % 70];
}

int main(void) {
  int ring[70], out[20];
  for (int i = 0; i < 70; i++)
    ring[i] = 3 * i;
  gather(20, -8, ring, out);
  for (int i = 1; i < 20; i += 2)
    CHECK_EQ(out[i], 3 * ((unsigned)(i - 8) % 70));
}
