// A flag that is inferred to be a reduction still stops the reads after it, and keeps its value if
// no update runs.
// RUN: %check-run %s
// RUN: %cc -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
// RUN: %translate --dump=plan %s | FileCheck %s
#include "check.h"
#include "pages.h"

enum { N = 3000 };

// CHECK-LABEL: all_set
// CHECK: Testing at launch that all subscripts of a are in its bounds, all is 0 or 1
// CHECK: implicit reduction(&&:all)
static int all_set(const int *a, int n, int all) {
#pragma acc kernels
  for (int i = 0; i < n; i++)
    all = all && a[i] != 0;
  return all;
}

// CHECK-LABEL: divides
// CHECK: may only be safe to evaluate until 'found' is settled
static _Bool divides(const int *a, int n) {
  _Bool found = 0;
#pragma acc kernels copyin(a[0:n])
  for (int i = 0; i < n; i++)
    found = found || 12 % a[i] == 0;
  return found;
}

static int any_low(const int *a, int n, int status) {
#pragma acc kernels copyin(a[0:n])
  for (int i = 0; i < n; i++)
    if (a[i] < 0)
      status = status || a[i] < -9;
  return status;
}

static int all_low_in_parallel(const int *a, int n, int status) {
#pragma acc parallel loop copyin(a[0:n]) copy(status)
  for (int i = 0; i < n; i++)
    status = status && a[i] < 9;
  return status;
}

// Only one iteration updates the flag, so the loop has no race.
static int guarded_in_parallel(const int *absent, int ok) {
#pragma acc parallel loop deviceptr(absent) copy(ok)
  for (int i = 0; i < N; i++)
    if (i == 3)
      ok = ok && absent[i] > 0;
  return ok;
}

int main(void) {
  CHECK_EQ(guarded_in_parallel(0, 0), 0);
  int *a = at_page_end(N * sizeof *a);
  for (int i = 0; i < N; i++)
    a[i] = 5;
  CHECK_EQ(all_set(a, N, 1), 1);
  CHECK_EQ(all_set(a, 0, 7), 7);
  CHECK_EQ(any_low(a, N, 5), 5);
  CHECK_EQ(all_low_in_parallel(a, 0, 7), 7);
  CHECK_EQ(all_low_in_parallel(a, N, 7), 1);
  a[1] = 4, a[N - 1] = 0;
  CHECK_EQ(all_set(a, 4 * N, 1), 0);
  CHECK(divides(a, N));
  a[2] = -1;
  CHECK_EQ(any_low(a, N, 5), 1);
  CHECK_EQ(any_low(a, N, 0), 0);
}
