// Implicit data that a region only reads by name comes back when it is written under another one.
// RUN: %check-run %s
#include "check.h"

enum { N = 64 };
static const double weights[N] = {[0] = 3, [N - 1] = 5};
static double *cursor;

static void through_a_pointer_without_bounds(void) {
  double a[N] = {0}, *alias = a;
  int at[N];
  for (int i = 0; i < N; i++)
    at[i] = i;
#pragma acc parallel loop
  for (int i = 0; i < N / 2; i++)
    alias[at[i]] = a[i + N / 2] + weights[i] + 1;
  CHECK_EQ(a[0], 4);
  CHECK_EQ(a[N / 2 - 1], 1);
}

static void through_a_member(void) {
  double a[N] = {0};
  struct {
    double *cells;
  } view = {a};
#pragma acc parallel loop
  for (int i = 0; i < N / 2; i++)
    view.cells[i] = a[i + N / 2] + i;
  CHECK_EQ(a[7], 7);
}

static void through_a_table_of_rows(void) {
  double a[N] = {0}, *rows[2] = {a, a + N / 4};
#pragma acc parallel loop
  for (int i = 0; i < N / 4; i++)
    rows[1][i] = a[i] + 2;
  CHECK_EQ(a[N / 4], 2);
}

#pragma acc routine seq
static void store(int i, double value) { cursor[i] = value; }

static void through_a_global(void) {
  double a[N] = {0};
  cursor = a;
#pragma acc parallel loop
  for (int i = 0; i < N / 2; i++)
    store(i, a[i + N / 2] + 6);
  CHECK_EQ(a[1], 6);
  cursor = NULL;
}

// The constant lies in read-only memory, where a copy back would fault.
static void pointer_into_a_constant(void) {
  double out[N] = {0};
  const double *factors = weights;
  struct {
    const double *from;
    double *to;
  } pair = {weights, out};
#pragma acc parallel loop copy(out)
  for (int i = 0; i < N; i++)
    pair.to[i] = pair.from[i] + factors[i] + out[i];
  CHECK_EQ(out[N - 1], 10);
}

int main(void) {
  through_a_pointer_without_bounds();
  through_a_member();
  through_a_table_of_rows();
  through_a_global();
  pointer_into_a_constant();
}
