// The section inferred for a variable-length array runs from the first field used to the last.
// RUN: %check-run %s
// RUN: env GANGWAY_ACC_NOTIFY=2 %t.emulate 2>&1 | FileCheck %s
#include "check.h"

static void mix(int rows, int columns, int (*restrict fields)[rows][columns]) {
#pragma acc parallel loop collapse(2)
  for (int j = 0; j < rows; j++)
    for (int i = 0; i < columns; i++)
      fields[2][j][i] = fields[3][j][i] + fields[1][j][i];
}

int main(void) {
  int fields[5][3][4];
  for (int at = 0; at < 60; at++)
    fields[at / 12][at / 4 % 3][at % 4] = at;
  // Three fields of 12 ints.
  // CHECK: upload {{.*}} bytes=144
  mix(3, 4, fields);
  for (int at = 0; at < 12; at++)
    CHECK_EQ(fields[2][at / 4][at % 4], 48 + 2 * at);
}
