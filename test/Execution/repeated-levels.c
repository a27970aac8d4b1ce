// A nest in `parallel` that names a level again runs each iteration once.
// RUN: %check-run %s
// RUN: %cc -acc=multicore %s -I%S/../Inputs -o %t && %t
#include "check.h"

int main(void) {
  int box[4][5][70] = {0}, rows[4] = {0}, total = 0;
#pragma acc parallel loop gang vector reduction(+:total)
  for (int a = 0; a < 4; a++) {
    int row = 0;
#pragma acc loop gang vector reduction(+:row)
    for (int b = 0; b < 5; b++)
#pragma acc loop gang vector(32) reduction(+:row)
      for (int c = 0; c < 70; c++)
        row += ++box[a][b][c];
    rows[a] += row;
    total += row;
  }
#pragma acc parallel num_gangs(3)
  {
#pragma acc loop gang
    for (int a = 0; a < 4; a++)
#pragma acc loop vector
      for (int b = 0; b < 5; b++)
#pragma acc loop vector
        for (int c = 0; c < 70; c++)
          box[a][b][c]++;
  }
  CHECK_EQ(total, 1400);
  CHECK_EQ(rows[3], 350);
  for (int k = 0; k < 1400; k++)
    CHECK_EQ(box[k / 350][k / 70 % 5][k % 70], 2);
}
