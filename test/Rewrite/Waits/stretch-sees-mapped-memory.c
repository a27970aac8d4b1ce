// With -gpu=pinned, kernels can reach what malloc gives. One that is led there by a pointer in a
// structure, a row or a global keeps its wait, so the host sees each result.
// RUN: %check-run %s -gpu=pinned
// RUN: env GANGWAY_ACC_NOTIFY=9 %t.emulate 2>&1 | FileCheck %s
#include "check.h"
#include <stdlib.h>

struct Holder {
  int *count;
};

static int *global;
#pragma acc declare create(global)

#pragma acc routine seq
static void add_to_global(void) { ++*global; }

static int through_member(struct Holder *holder, const int *count) {
  int sum = 0;
  for (int k = 0; k < 3; k++) {
#pragma acc serial present(holder[0 : 1])
    ++*holder->count;
    sum += *count;
  }
  return sum;
}

static int through_row(int **rows, int row, const int *count) {
  int sum = 0;
  for (int k = 0; k < 3; k++) {
#pragma acc serial present(rows[0 : 2])
    ++rows[row][0];
    sum += *count;
  }
  return sum;
}

static int through_global(void) {
  int sum = 0;
  for (int k = 0; k < 3; k++) {
#pragma acc serial
    add_to_global();
    sum += *global;
  }
  return sum;
}

int main(void) {
  int *count = global = calloc(1, sizeof *count), *rows[2] = {0, count};
  struct Holder holder = {count};
#pragma acc update device(global)
#pragma acc enter data copyin(holder, rows)
  CHECK_EQ(through_member(&holder, count), 1 + 2 + 3);
  CHECK_EQ(through_row(rows, 1, count), 4 + 5 + 6);
  CHECK_EQ(through_global(), 7 + 8 + 9);

  // Once the pointer leads to a device copy, the waits go.
#pragma acc enter data copyin(holder.count[0 : 1])
  // CHECK: attached
  // CHECK-NEXT: launch
  // CHECK-NEXT: launch
  // CHECK-NEXT: launch
  // CHECK-NEXT: Implicit wait
  fputs("attached\n", stderr);
  CHECK_EQ(through_member(&holder, count), 3 * 9);
}
