// Row pointers may point into one allocation, and the table may be three deep.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { A = 2, B = 3, C = 8 };
  int block[A * B * C] = {0}, *rows[A * B], **planes[A], ***cube = planes;
  for (int r = 0; r < A * B; r++)
    rows[r] = &block[r * C];
  for (int p = 0; p < A; p++)
    planes[p] = &rows[p * B];
#pragma acc parallel loop collapse(3) copy(cube[0:A][0:B][0:C])
  for (int i = 0; i < A; i++)
    for (int j = 0; j < B; j++)
      for (int k = 0; k < C; k++)
        cube[i][j][k] += (i * B + j) * C + k;
  for (int n = 0; n < A * B * C; n++)
    CHECK_EQ(block[n], n);
  CHECK(planes[1] == &rows[B] && rows[1] == &block[C]);
}
