// RUN: %check-run %s
// RUN: %translate %s -o %t.dir 2>&1 | FileCheck %s
// CHECK: scale.h:4: a header must be rewritten
#include "Inputs/scale.h"
#include "check.h"

int main(void) {
  int a[3] = {1, 2, 3};
  scale(3, a);
  CHECK_EQ(a[2], 6);
}
