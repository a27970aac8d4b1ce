// Gangs share a long inner loop when the loop around it is too short to fill a GPU.
// RUN: %check-run %s
// RUN: env GANGWAY_ACC_NOTIFY=1 %t.emulate 2>&1 | FileCheck %s
#include "check.h"

enum { LONG = 70001, SHORT = 31, CELLS = LONG * SHORT };

// CHECK-COUNT-2: function=columns
static void columns(int rows, int width, const int *a) {
  long sums[SHORT], total = 0, expected = 0;
#pragma acc parallel loop present(a[0:CELLS]) copyout(sums) reduction(+:total)
  for (int j = 1; j <= width; j++) {
    long sum = j;
    int most = -1;
#pragma acc loop reduction(+:sum) reduction(max:most)
    for (int i = 2; i < rows; i++) {
      sum += a[i * width + j - 1];
      most = most > a[i * width + j - 1] ? most : a[i * width + j - 1];
    }
    sums[j - 1] = sum + most;
    total += sum;
  }
  for (int j = 0; j < width; j++) {
    long sum = j + 1;
    for (int i = 2; i < rows; i++)
      sum += a[i * width + j];
    CHECK_EQ(sums[j], sum + 100);
    expected += sum;
  }
  CHECK_EQ(total, expected);
}

// CHECK-COUNT-2: function=rows
static void rows(int count, int length, const int *a) {
  int sums[SHORT], i;
#pragma acc parallel loop gang present(a[0:CELLS]) copyout(sums)
  for (int j = 0; j < count; j++) {
    sums[j] = -j;
#pragma acc loop vector
    for (i = 0; i < length; i++)
      sums[j] += a[j * length + i];
  }
  for (int j = 0; j < count; j++) {
    int sum = -j;
    for (i = 0; i < length; i++)
      sum += a[j * length + i];
    CHECK_EQ(sums[j], sum);
  }
}

// A slice must not read the first element after another has changed it.
// CHECK: function=shift
// CHECK-NOT: function=shift
static void shift(int count, int length, int *a) {
#pragma acc parallel loop present(a[0:CELLS])
  for (int j = 0; j < count; j++) {
    int first = a[j * length];
#pragma acc loop
    for (int i = 0; i < length; i++)
      a[j * length + i] -= first;
  }
}

int main(void) {
  int *a = malloc(CELLS * sizeof *a);
  for (int at = 0; at < CELLS; at++)
    a[at] = at % 101;
#pragma acc data copy(a[0:CELLS])
  {
    columns(LONG, SHORT, a);
    rows(SHORT, LONG, a);
    shift(SHORT, LONG, a);
  }
  for (int at = 0; at < CELLS; at++)
    CHECK_EQ(a[at], at % 101 - at / LONG * LONG % 101);
  free(a);
}
