// A variable that iterations only ever set to one value does not keep their loop in order.
// RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
#include "check.h"

enum { N = 700 };
static int level[N];

// CHECK-LABEL: find:
// CHECK: Setting 'status' once, after the loop
// CHECK: loop gang, vector
static double find(int wanted, double code) {
  double status = 0.5;
#pragma acc kernels
  for (int i = 0; i < N; i++)
    if (level[i] == wanted)
      status = code;
  return status;
}

// CHECK-LABEL: find_last:
// CHECK-NOT: Setting
// CHECK: the last value of 'where' is needed after the loop
static int find_last(int wanted) {
  int where = -1;
#pragma acc kernels
  for (int i = 0; i < N; i++)
    if (level[i] == wanted)
      where = i;
  return where;
}

// CHECK-LABEL: drain:
// CHECK: Setting 'changed' once, after the loop
// CHECK: loop gang, vector
static int drain(void) {
  int changed = 1, rounds = 0;
#pragma acc kernels
  while (changed) {
    changed = 0;
    rounds++;
    for (int i = 0; i < N; i++)
      if (level[i] > 0) {
        level[i]--;
        changed = 1;
      }
  }
  return rounds;
}

int main(void) {
  for (int i = 0; i < N; i++)
    level[i] = i % 5;
  CHECK_EQ(find(3, -2), -2);
  CHECK_EQ(find(9, -2), 0.5);
  CHECK_EQ(find_last(3), N - 2);
  CHECK_EQ(drain(), 5);
}
