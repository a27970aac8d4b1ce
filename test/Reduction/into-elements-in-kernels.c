// Sums into elements are inferred inside a loop that is only proved to be parallel, and for several
// elements of one array, unless two of them are the same.
// RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
#include "check.h"

enum { PLANES = 6, CELLS = 300 };
static int a[PLANES][CELLS], s[2 * PLANES];

// CHECK-LABEL: planes:
// CHECK: loop vector
// CHECK-NEXT: Generating implicit reduction(+:s[k])
static void planes(void) {
#pragma acc kernels
  for (int k = 0; k < PLANES; k++) {
    s[k] = 0;
    for (int i = 0; i < CELLS; i++)
      s[k] += a[k][i];
  }
}

// CHECK-LABEL: moments:
// CHECK: loop gang, vector
// CHECK-NEXT: Generating implicit reduction(+:s[0])
// CHECK-NEXT: Generating implicit reduction(+:s[1])
static void moments(void) {
#pragma acc kernels
  for (int i = 0; i < CELLS; i++) {
    s[0] += s[2];
    s[1] += i;
  }
}

// CHECK-LABEL: stated:
// CHECK: loop gang, vector
// CHECK-NEXT: Generating implicit reduction(+:sums[k])
// CHECK-NEXT: Generating implicit reduction(+:sums[k + 1])
static void stated(int *sums, const int *values, int k) {
#pragma acc parallel loop
  for (int i = 0; i < CELLS; i++)
    if (values[i] % 2)
      sums[k] += 1;
    else
      sums[k + 1] += 2;
}

// CHECK-LABEL: apart:
// CHECK: Testing at launch that gap != 0
// CHECK: Generating implicit reduction(+:s[0])
static void apart(int gap) {
#pragma acc kernels
  for (int i = 0; i < 20; i++)
    s[0] += s[gap];
}

static void bounded(int which) {
#pragma acc kernels
  for (int i = 0; i < s[which]; i++)
    s[0] -= 1;
}

int main(void) {
  s[0] = 100, s[1] = 30;
  bounded(1);
  CHECK_EQ(s[0], 70);
  bounded(0);
  CHECK_EQ(s[0], 35);

  for (int k = 0; k < PLANES; k++)
    for (int i = 0; i < CELLS; i++)
      a[k][i] = k + i % 2;
  planes();
  for (int k = 0; k < PLANES; k++)
    CHECK_EQ(s[k], k * CELLS + CELLS / 2);

  s[0] = s[1] = 1, s[2] = 2;
  moments();
  CHECK_EQ(s[0], 1 + 2 * CELLS);
  CHECK_EQ(s[1], 1 + CELLS * (CELLS - 1) / 2);

  s[0] = 1;
  apart(2);
  CHECK_EQ(s[0], 41);
  apart(0);
  CHECK_EQ(s[0], 41 << 20);
  int sums[3] = {0}, values[CELLS] = {1, 3};
  stated(sums, values, 1);
  CHECK(sums[1] == 2 && sums[2] == 2 * (CELLS - 2));
}
