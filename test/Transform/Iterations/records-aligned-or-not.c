// Wide accesses to records are only used where the launcher finds the array aligned.
// RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
// CHECK: Testing at launch that points is aligned to 16 bytes
#include "check.h"

struct point {
  float x, y, z, w;
};

static void rotate(int n, struct point *points) {
#pragma acc parallel loop present(points[0:n])
  for (int i = 0; i < n; i++) {
    float x = points[i].x;
    points[i].x = points[i].y, points[i].y = points[i].z, points[i].z = points[i].w;
    points[i].w = x;
  }
}

// CHECK: Testing at launch that flat is aligned to 16 bytes
static void rotate_back(int n, float *flat) {
#pragma acc parallel loop present(flat[0:4 * n])
  for (int i = 0; i < n; i++) {
    float w = flat[4 * i + 3];
    flat[4 * i + 3] = flat[4 * i + 2], flat[4 * i + 2] = flat[4 * i + 1];
    flat[4 * i + 1] = flat[4 * i], flat[4 * i] = w;
  }
}

int main(void) {
  enum { N = 100 };
  static _Alignas(16) float values[4 * N + 1];
  for (int shift = 0; shift < 2; shift++) {
    for (int at = 0; at <= 4 * N; at++)
      values[at] = (float)at;
#pragma acc data copy(values)
    rotate(N, (struct point *)(values + shift));
    for (int at = 0; at < 4 * N; at++)
      CHECK_EQ(values[at + shift], at - at % 4 + (at + 1) % 4 + shift);
#pragma acc data copy(values)
    rotate_back(N, values + shift);
    for (int at = 0; at <= 4 * N; at++)
      CHECK_EQ(values[at], at);
  }
}
