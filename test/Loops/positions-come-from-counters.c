// An integer that every iteration steps by the same amount does not keep a nest in order.
// RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
#include "check.h"

enum { ROWS = 20, COLUMNS = 30, SIZE = 2 * ROWS * (COLUMNS + 1) };
static int out[SIZE];

// CHECK-LABEL: pack:
// CHECK: Working out 'p' from the loop counters
// CHECK: loop gang, vector({{[0-9]+}}) collapse(2)
static int pack(int m, int n, int p) {
#pragma acc kernels
  for (int j = 0; j < m; j++)
    for (int i = 0; i < n; i++)
      out[p++] = 100 * j + i;
  return p;
}

// CHECK-LABEL: with_headers:
// CHECK: Working out 'p' from the loop counters
// CHECK: loop gang
static long with_headers(int m, int n) {
  long p = SIZE;
#pragma acc kernels
  for (int j = 1; j <= m; j++) {
    out[--p] = -j;
    for (int i = n; i > 0; i--) {
      p -= 2;
      out[p] = i;
    }
  }
  return p;
}

// CHECK-LABEL: strided:
// CHECK: Working out 'to', 'value' from the loop counters
// CHECK: Testing at launch that step
static void strided(int n, int step) {
  int to = 0;
  unsigned value = 4000000000u;
#pragma acc kernels
  for (int i = 0; i < n; i++) {
    out[to] = (int)(value >> 24);
    to = to + step, value += 1u << 24;
  }
}

// CHECK-LABEL: compact:
// CHECK-NOT: Working out
// CHECK: 'p' carries a value from one iteration to the next
static int compact(int n) {
  int p = 0;
#pragma acc kernels
  for (int i = 0; i < n; i++)
    if (i % 3 == 0)
      out[p++] = i;
  return p;
}

// This position goes down by 1, so each iteration reads what the last one wrote.
static void wrapping(int p, unsigned step) {
#pragma acc kernels
  for (int i = 0; i < 50; i++) {
    out[p] = out[p + 1] + 1;
    p += step; // NOLINT(bugprone-narrowing-conversions)
  }
}

int main(void) {
  wrapping(60, -1u);
  CHECK_EQ(out[11], 50);

  CHECK_EQ(pack(ROWS, COLUMNS, 7), 7 + ROWS * COLUMNS);
  for (int at = 0; at < ROWS * COLUMNS; at++)
    CHECK_EQ(out[7 + at], at / COLUMNS * 100 + at % COLUMNS);
  CHECK_EQ(pack(ROWS, -2, 7), 7);
  CHECK_EQ(pack(-2, COLUMNS, 7), 7);

  const int row = 2 * COLUMNS + 1;
  CHECK_EQ(with_headers(ROWS, COLUMNS), SIZE - ROWS * row);
  for (int j = 1; j <= ROWS; j++) {
    CHECK_EQ(out[SIZE - 1 - (j - 1) * row], -j);
    for (int i = 1; i <= COLUMNS; i++)
      CHECK_EQ(out[SIZE - j * row + 2 * (i - 1)], i);
  }
  CHECK_EQ(with_headers(ROWS, 0), SIZE - ROWS);

  strided(100, 3);
  for (int i = 0; i < 100; i++)
    CHECK_EQ(out[3 * i], (238 + i) % 256);
  strided(100, 0);
  CHECK_EQ(out[0], (238 + 99) % 256);

  CHECK_EQ(compact(100), 34);
  CHECK_EQ(out[33], 99);
}
