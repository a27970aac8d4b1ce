// The variable of a loop with a directive is private, even if it is global or present.
// RUN: %check-run %s
#include "check.h"

static int g;

int main(void) {
  int i = -1, j = -2, visits[30][50] = {0};
  g = -3;
#pragma acc data copy(i, j, visits)
  {
#pragma acc parallel loop gang
    for (i = 0; i < 30; i++)
#pragma acc loop vector
      for (j = 0; j < 50; j++)
        visits[i][j]++;
#pragma acc parallel loop collapse(2)
    for (g = 0; g < 30; g++)
      for (j = 0; j < 50; j++)
        visits[g][j]++;
#pragma acc parallel loop gang vector
    for (i = 0; i < 30; i++)
#pragma acc loop seq
      for (j = 0; j < 50; j++)
        visits[i][j]++;
  }
  CHECK(i == -1 && j == -2 && g == -3);
  for (int n = 0; n < 1500; n++)
    CHECK_EQ(visits[n / 50][n % 50], 3);
}
