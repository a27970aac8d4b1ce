// A pointer that is only compared with another keeps its distance from that one on the device.
// RUN: %check-run %s
// RUN: %check-fails %s -DABSENT 2>&1 | FileCheck %s
#include "check.h"

enum { N = 48 };

static void fill(int *first, const int *last, int value) {
#pragma acc parallel loop
  for (int *p = first; p < last; p++)
    *p = value;
}

int main(void) {
  int a[2 * N] = {0};
#ifndef ABSENT
  // The end of the first block is also the start of the second.
#pragma acc enter data copyin(a[N:N])
#pragma acc enter data copyin(a[0:N])
#endif
  // CHECK: pointer-that-marks-an-end.c:{{[0-9]+}}: error: '{{first|last}}' {{.*}} not present
  fill(a, a + N, 7);
#pragma acc exit data copyout(a[0:N])
#pragma acc exit data copyout(a[N:N])
  CHECK_EQ(a[N - 1], 7);
  CHECK_EQ(a[N], 0);
}
