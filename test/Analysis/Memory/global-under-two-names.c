// A global that both a region and a function name is one variable to the proofs and the data.
// RUN: %check-run %s
// RUN: %translate %s -o %t.out -Minfo=accel 2>&1 | FileCheck %s --implicit-check-not=warning
#include "check.h"

enum { N = 20 };
static double cells[N], total, *rows;
static int counter;
static struct {
  int step;
} state;
#pragma acc declare create(state)

static double cell(int i) { return cells[i]; }
static double in_next_row(int i) { return rows[i + 4]; }
static double total_so_far(void) { return total; }
static int twice_the_counter(void) { return 2 * counter; }
static void advance(int step) { state.step = step; }

static void arrays(void) {
  cells[0] = 1;
#pragma acc kernels
  // CHECK: Loop is not parallelized: the write to 'cells[i]'
  for (int i = 1; i < N; i++)
    cells[i] = 2 * cell(i - 1);
#pragma acc kernels
  // CHECK: Loop is parallelizable
  for (int i = 0; i < N; i++)
    cells[i] = cell(i) + 1;
  CHECK_EQ(cells[10], 1025);
}

static void scalars(void) {
  double seen[N];
#pragma acc kernels
  // CHECK: Loop is not parallelized: it shares the global 'total' with a function
  for (int i = 0; i < N; i++) {
    total += i;
    seen[i] = total_so_far();
  }
  CHECK_EQ(seen[4], 10);
#pragma acc kernels
  for (counter = 0; counter < N; counter++)
    seen[counter] = twice_the_counter();
  CHECK_EQ(seen[7], 14);
#pragma acc kernels
  for (int i = 0; i < N; i++) {
    advance(i);
    seen[i] = state.step;
  }
  CHECK_EQ(seen[9], 9);
}

// The section of `half` is only a part of what the function needs.
static void beside_a_section(double *half) {
#pragma acc parallel loop
  for (int i = 0; i < N / 2; i++)
    half[i] = cell(i);
}

// The section of a global pointer holds what functions read through it too.
static void through_a_global_pointer(void) {
  double sums[4];
  rows = cells;
#pragma acc parallel loop
  for (int i = 0; i < 4; i++)
    sums[i] = rows[i] + in_next_row(i);
  CHECK_EQ(sums[1], 3 + 33);
}

int main(void) {
  arrays();
  scalars();
  through_a_global_pointer();
  beside_a_section(cells + N / 2);
  CHECK_EQ(cells[N / 2 + 3], 9);
}
