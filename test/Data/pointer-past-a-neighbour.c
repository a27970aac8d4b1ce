// A pointer that the region goes forwards from does not belong to a block that ends where it points.
// RUN: %check-run %s
// RUN: %check-fails %s -DFORWARDS 2>&1 | FileCheck %s
// RUN: %check-fails %s -DBOTH_WAYS 2>&1 | FileCheck %s --check-prefix=BOTH-WAYS
// RUN: %check-fails %s -DSTEPS_BACK 2>&1 | FileCheck %s --check-prefix=STEPS-BACK
// RUN: %check-fails %s -DIN_MEMORY 2>&1 | FileCheck %s --check-prefix=IN-MEMORY
#include "check.h"

int main(void) {
  int pool[16] = {[5] = 50, [7] = 70}, keys[2] = {0, 2}, out[2];
  int *next = pool + 8;
#pragma acc enter data copyin(pool[0:8])
#pragma acc parallel loop
  for (int i = 0; i < 2; i++)
    out[i] = next[-1 - keys[i]];
  CHECK_EQ(out[0] + out[1], 120);
#ifdef FORWARDS
  // CHECK: neighbour.c:[[@LINE+1]]: error: 'next' {{.*}} not present on the device
#pragma acc parallel loop
  for (int i = 0; i < 2; i++)
    out[i] = next[keys[i]];
#endif
#ifdef BOTH_WAYS
  // BOTH-WAYS: neighbour.c:[[@LINE+1]]: error: 'next' {{.*}} not present on the device
#pragma acc parallel loop
  for (int i = 0; i < 2; i++)
    out[i] = next[-1 - keys[i]] + next[keys[i]];
#endif
#ifdef STEPS_BACK
  // STEPS-BACK: neighbour.c:[[@LINE+1]]: error: 'next' {{.*}} not present on the device
#pragma acc parallel loop
  for (int i = 0; i < 2; i++)
    out[i] = next[i] + (next - 1)[keys[i] + 1];
#endif
#ifdef IN_MEMORY
  // The stores to bytes may change the pointer itself, so the kernel loads it from memory.
  char *bytes = (char *)&next;
  // IN-MEMORY: 'next' {{.*}}not present on the device
#pragma acc kernels
  for (int i = 0; i < 2; i++) {
    bytes[keys[i]] += 0;
    out[i] = next[keys[i]];
  }
#endif
}
