// The bytes between the rows of a section have device memory, but they are not present.
// RUN: %check-run %s
// RUN: %check-fails %s -DCASE=1 2>&1 | FileCheck %s --check-prefix=ENTER
// RUN: %check-fails %s -DCASE=2 2>&1 | FileCheck %s --check-prefix=UPDATE
#include "check.h"
#include <openacc.h>

int main(void) {
  int a[4][6] = {0};
#pragma acc data copy(a[0:4][0:3])
  {
    CHECK(acc_is_present(a[1], 3 * sizeof(int)) && !acc_is_present(a[1], 4 * sizeof(int)));
#if CASE == 1
    // ENTER: gaps-are-not-present.c:[[@LINE+1]]: error: 'a[1:2][3:3]' {{.*}} partly present
#pragma acc enter data copyin(a[1:2][3:3])
#elif CASE == 2
    // UPDATE: gaps-are-not-present.c:[[@LINE+1]]: error: 'a[1:2][0:6]' {{.*}} partly present
#pragma acc update self(a[1:2][0:6])
#endif
#pragma acc parallel loop present(a[1:2][1:2])
    for (int i = 1; i < 3; i++)
      a[i][2] = 1;
#pragma acc parallel loop
    for (int i = 0; i < 4; i++)
      a[i][0] = 2;
  }
  CHECK(a[1][2] == 1 && a[3][0] == 2);

  // One directive may name both halves.
  a[2][4] = 5;
#pragma acc data copy(a[0:4][0:3], a[1:2][3:3])
#pragma acc serial present(a[1:2][0:6])
  a[1][5] = a[2][4] + a[2][2];
  CHECK_EQ(a[1][5], 6);
}
