// A bound is read where the device's pointer leads, which an earlier kernel may have changed. If
// the region itself changes that pointer under another name, the bound gives no section.
// RUN: %check-run %s
// RUN: not %t.emulate same-region 2>&1 | FileCheck %s
// CHECK: error: 'a' {{.*}} its extent is not known
#include "check.h"

struct Plan {
  int *count;
};

static void fill(double *a, struct Plan *plan, int **slot, int *wanted) {
#pragma acc serial
  {
    slot[0] = wanted;
    for (int i = 0; i < plan->count[0]; i++)
      a[i] = i;
  }
}

int main(int argc, char **argv) {
  (void)argv;
  int few[1] = {2}, many[1] = {40}, *spare[1];
  struct Plan own = {few}, *plan = &own;
  double *a = calloc(40, sizeof *a);
#pragma acc data copyin(own, own.count[0:1], many) create(spare)
  {
    if (argc == 1) {
#pragma acc serial
      plan->count = many;
    }
    fill(a, plan, argc == 1 ? spare : &plan->count, many);
  }
  CHECK_EQ(a[39], 39);
}
