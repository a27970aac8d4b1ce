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

// The launcher judges by the host's copy of the bounds, which the device's may contradict.
struct shape {
  int planes, rows, columns;
};
// CHECK-COUNT-4: function=planes
static void planes(struct shape *of, const int *a, long *sums) {
#pragma acc parallel loop present(of[0:1], a[0:CELLS], sums[0:LONG])
  for (int k = 0; k < of->planes; k++) {
    long sum = 0;
#pragma acc loop collapse(2) reduction(+:sum)
    for (int j = 0; j < of->rows; j++)
      for (int i = 0; i < of->columns; i++)
        sum += a[(k * of->rows + j) * of->columns + i];
    sums[k] = sum;
  }
}

static void check_planes(struct shape on_device, const int *a) {
  static long sums[LONG];
  struct shape sizes = on_device;
#pragma acc data copyin(sizes) copy(sums)
  {
    sizes = (struct shape){3, 700, 1001};
    planes(&sizes, a, sums);
  }
  for (int at = 0; at < on_device.planes * on_device.rows * on_device.columns; at++)
    sums[at / (on_device.rows * on_device.columns)] -= a[at];
  for (int k = 0; k < on_device.planes; k++)
    CHECK_EQ(sums[k], 0);
}

// One part of the sum must not read the first element after another has changed it.
// CHECK: function=shift
// CHECK-NOT: function=shift
static void shift(int count, int length, int *a, const int *by) {
#pragma acc parallel loop present(a[0:CELLS], by[0:CELLS])
  for (int j = 0; j < count; j++) {
    int first = by[j * length];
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
    check_planes((struct shape){3, 700, 1001}, a);
    check_planes((struct shape){9000, 2, 3}, a);
    shift(SHORT, LONG, a, a);
  }
  for (int at = 0; at < CELLS; at++)
    CHECK_EQ(a[at], at % 101 - at / LONG * LONG % 101);
  free(a);
}
