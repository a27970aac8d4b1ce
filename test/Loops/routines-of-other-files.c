// A loop that calls another file's routine is shared out if that routine is pure.
// RUN: %cc -acc=emulate -DCALLEE -c %s -o %t.pure.o
// RUN: %cc -acc=emulate -DCALLEE -DCOUNTS -c %s -o %t.counting.o
// RUN: %cc -acc=emulate -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %cc -acc=emulate %t.o %t.pure.o -o %t.pure
// RUN: %cc -acc=emulate %t.o %t.counting.o -o %t.counting
// RUN: env GANGWAY_ACC_NOTIFY=1 %t.pure 0 2>&1 | FileCheck %s --check-prefix=SHARED
// RUN: env GANGWAY_ACC_NOTIFY=1 %t.counting 1 2>&1 | FileCheck %s --check-prefix=SERIAL
// SHARED: function=fill {{.*}} num_gangs={{([2-9]|[0-9][0-9])}}
// SHARED: passed
// SERIAL: function=fill {{.*}} num_gangs=1 {{.*}}
// SERIAL: passed
#include "check.h"

#pragma acc routine seq
int next(int value);

#ifdef CALLEE
int next(int value) {
#ifdef COUNTS
  static int calls;
  value += calls++;
#endif
  return value + 1;
}
#else
enum { N = 3000 };

static void fill(int rows, int *out) {
  // CHECK: Testing at launch that next is pure
#pragma acc parallel loop copyout(out[0 : rows * N])
  for (int i = 0; i < rows; i++)
    // CHECK: [[@LINE+1]], Loop is parallelizable if the routines that it calls are pure
    for (int j = 0; j < N; j++)
      out[i * N + j] = next(j);
}

// CHECK-LABEL: scatter:
// CHECK-NOT: pure
static void scatter(int rows, int *out) {
#pragma acc parallel loop copy(out[0 : rows * N])
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < N; j++)
      out[i * N + j - next(j) + 1] += 1;
}

// A call that may not happen keeps this from being a reduction.
static int all_below(int rows, int limit) {
  int holds = 1;
#pragma acc kernels
  for (int j = 0; j < rows * N; j++)
    holds = holds && next(j) < limit;
  return holds;
}

int main(int argc, char **argv) {
  static int out[N];
  const int counts = atoi(argv[argc - 1]);
  fill(1, out);
  for (int j = 0; j < N; j++)
    CHECK_EQ(out[j], j + 1 + counts * j);
  if (!counts) {
    scatter(1, out);
    CHECK_EQ(out[0], N + 1);
    CHECK(!all_below(1, N));
  }
  puts("passed");
}
#endif
