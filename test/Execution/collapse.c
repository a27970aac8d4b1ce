// Collapsed nests with mixed directions, steps and types, and with empty loops.
// RUN: %check-run %s
#include "check.h"

enum { A = 9, B = 20, C = 70 };

static void check(int a, int b, int c) {
  int visits[A][B][C] = {0};
#pragma acc data copy(visits)
  {
#pragma acc parallel loop collapse(3)
    for (int i = 0; i < a; i++)
      for (long j = b - 1; j >= 0; j -= 2) {
        for (short k = 1; k < c; k += 3)
          visits[i][j][k] += 1;
      }
#pragma acc parallel loop gang collapse(2)
    for (int i = 0; i < a; i++)
      for (int j = 0; j < b; j++) {
        if (j == 1)
          continue;
#pragma acc loop vector
        for (int k = 0; k < c; k++)
          visits[i][j][k] += 2;
      }
#pragma acc parallel loop gang
    for (int i = 0; i < a; i++)
#pragma acc loop worker vector collapse(2)
      for (int j = i; j < b; j++)
        for (int k = 0; k < c - i; k++)
          visits[i][j][k] += 4;
  }
  for (int i = 0; i < A; i++)
    for (int j = 0; j < B; j++)
      for (int k = 0; k < C; k++) {
        int want = ((b - 1 - j) % 2 == 0 && k % 3 == 1) + 2 * (j != 1) + 4 * (j >= i && k < c - i);
        CHECK_EQ(visits[i][j][k], i < a && j < b && k < c ? want : 0);
      }
}

int main(void) {
  check(A, B, C);
  check(1, 1, C);
  check(A, 3, 2);
  check(A, 0, C);
  check(A, -4, -5); // Two negative extents do not make a positive product.
}
