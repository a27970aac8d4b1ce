// default(present) moves no aggregate, leaves scalars firstprivate, and is inherited from `data`.
// RUN: %check-run %s
// RUN: %check-fails %s -DABSENT 2>&1 | FileCheck %s
#include "check.h"

int main(void) {
  int present[10] = {0}, named[10] = {0}, scale = 3;
#ifndef ABSENT
#pragma acc enter data copyin(present)
#endif
#pragma acc data default(present)
  // CHECK: default-clause.c:[[@LINE+1]]
#pragma acc parallel loop copy(named)
  for (int i = 0; i < 10; i++) present[i] = named[i] = scale * i;
  CHECK(present[9] == 0 && named[9] == 27);
#pragma acc data copy(named)
#pragma acc parallel loop default(none) present(present) firstprivate(scale)
  for (int i = 0; i < 10; i++) named[i] += present[i] + scale;
  CHECK_EQ(named[9], 57);
}
