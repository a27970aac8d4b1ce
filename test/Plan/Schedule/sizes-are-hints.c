// Stated sizes give way where they would starve the device, unless the program can tell.
// RUN: %cc -acc=emulate -O1 %s -o %t
// RUN: env GANGWAY_ACC_NOTIFY=1 %t 2>&1 | FileCheck %s --check-prefixes=CHECK,HINTS
// RUN: %cc -acc=emulate -O1 -gpu=exactsizes %s -o %t
// RUN: env GANGWAY_ACC_NOTIFY=1 %t 2>&1 | FileCheck %s --check-prefixes=CHECK,EXACT
#include "check.h"

enum { N = 200 };
static int grid[N][N];

int main(void) {
  // HINTS: line=[[@LINE+2]] {{.*}} num_gangs={{([3-9]|[0-9][0-9]+) }}
  // EXACT: line=[[@LINE+1]] {{.*}} num_gangs=2 num_workers=1 vector_length=32
#pragma acc parallel loop gang num_gangs(2) vector_length(32)
  for (int j = 0; j < N; j++)
#pragma acc loop vector
    for (int i = 0; i < N; i++)
      grid[j][i] = j - i;

  // Each gang adds 1 outside the loop.
  int gangs = 0;
  // CHECK: line=[[@LINE+1]] {{.*}} num_gangs=2 {{.*}}
#pragma acc parallel num_gangs(2) reduction(+ : gangs)
  {
    gangs += 1;
#pragma acc loop gang
    for (int j = 0; j < N; j++)
      grid[j][0] += 1;
  }
  CHECK_EQ(gangs, 2);
  CHECK_EQ(grid[N - 1][0], N);
  // CHECK: passed
  puts("passed");
}
