// A declaration makes the stretch last to the end of its block, whose last statement is a directive.
// RUN: %check-run %s
// RUN: %cc -acc=emulate -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s
#include "check.h"

static void twice(int n, int *a, int *b) {
  // CHECK: Dropping waits between regions up to line [[@LINE+9]]
#pragma acc parallel loop present(a[0:n])
  for (int i = 0; i < n; i++)
    a[i] = i;
  int factor = 2;
#pragma acc parallel loop present(a[0:n], b[0:n])
  for (int i = 0; i < n; i++)
    b[i] = factor * a[i];
#pragma acc update self(b[0:n])
}

int main(void) {
  int a[32], b[32];
#pragma acc data create(a, b)
  twice(32, a, b);
  CHECK_EQ(b[31], 62);
}
