// A bound that is read through a pointer gives no section if the region changes it: as a variable,
// with its whole record, with memcpy, or through an index array. It does give one where the pointer
// leads elsewhere.
// RUN: %check-run %s
// RUN: not %t.emulate 0 2>&1 | FileCheck %s
// RUN: not %t.emulate 1 2>&1 | FileCheck %s
// RUN: not %t.emulate 2 2>&1 | FileCheck %s
// RUN: not %t.emulate 3 2>&1 | FileCheck %s
// RUN: not %t.emulate 4 2>&1 | FileCheck %s
// CHECK: error: 'a' {{.*}} its extent is not known
#include "check.h"
#include <string.h>

static int count = 5, copied = 5, table[2] = {5, 5}, to[2] = {0, 1};
static struct Range {
  int first, last;
} range = {0, 5};

static void fill(double *a, const int *bound, int *out, int n) {
  const struct Range wider = {0, n};
#pragma acc kernels copy(out[0:2])
  {
    count = n;
    range = wider;
    memcpy(&copied, &n, sizeof n);
    for (int k = 0; k < 2; k++)
      out[to[k] * to[k]] = n;
    for (int i = 0; i < *bound; i++)
      a[i] = i;
  }
}

int main(int argc, char **argv) {
  const int other = 5, *changed[] = {&count, &range.last, &copied, table, table + 1};
  double *a = calloc(70, sizeof *a);
  fill(a, argc > 1 ? changed[atoi(argv[1])] : &other, table, 70);
  CHECK_EQ(a[4] + a[5], 4);
  CHECK_EQ(count + range.last + copied + table[0] + table[1], 350);
}
