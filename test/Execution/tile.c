// Tiles cover each point once at any mix of levels, with ragged edges and strided loops.
// RUN: %check-run %s
#include "check.h"

enum { A = 7, B = 19, C = 45 };

int main(void) {
  int visits[A][B][C] = {0};
  long total = 0;
#pragma acc data copy(visits)
  {
#pragma acc parallel loop tile(8, 4, 2) reduction(+:total)
    for (int i = 0; i < A; i++)
      for (int j = 0; j < B; j++)
        for (int k = 0; k < C; k++)
          visits[i][j][k] += 1, total += k;
#pragma acc parallel loop gang worker vector tile(*, 3)
    for (int j = B - 1; j >= 0; j--)
      for (int k = 1; k < C; k += 2)
        for (int i = 0; i < A; i++)
          visits[i][j][k] += 2;
#pragma acc parallel loop gang
    for (int i = 0; i < A; i++)
#pragma acc loop vector tile(64, 64)
      for (int j = 0; j < B; j++)
        for (int k = 0; k < C; k++)
          visits[i][j][k] += 4;
#pragma acc kernels loop independent tile(1, 5)
    for (int i = 0; i < A; i++)
      for (int j = 0; j < B; j++)
#pragma acc loop seq
        for (int k = 0; k < C; k++)
          visits[i][j][k] += 8;
  }
  CHECK_EQ(total, A * B * C * (C - 1) / 2);
  for (int i = 0; i < A; i++)
    for (int j = 0; j < B; j++)
      for (int k = 0; k < C; k++)
        CHECK_EQ(visits[i][j][k], 13 + 2 * (k % 2));
}
