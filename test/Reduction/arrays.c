// Whole arrays and single elements are reduced element by element, at gang and at vector level.
// RUN: %check-run %s
#include "check.h"
#include <math.h>

int main(void) {
  enum { N = 1200 };
  int bins[6] = {1, 2, 3, 4, 5, 6}, pick[3] = {7, 8, 9}, which = 1, rows[4][3];
  double most[2][3] = {{-9, -9, -9}, {-9, -9, 5000}};
#pragma acc parallel loop reduction(+:bins, pick[which]) reduction(max:most)
  for (int i = 0; i < N; i++) {
    bins[i % 6]++;
    pick[which] += 2;
    most[i % 2][i % 3] = fmax(most[i % 2][i % 3], -1.0 - i);
  }
  for (int n = 0; n < 6; n++) {
    CHECK_EQ(bins[n], n + 1 + N / 6);
    CHECK_EQ(most[n % 2][n % 3], n == 5 ? 5000 : -1 - n);
  }
  CHECK(pick[0] == 7 && pick[1] == 8 + 2 * N && pick[2] == 9);

#pragma acc parallel loop gang
  for (int r = 0; r < 4; r++) {
    int local[3] = {r, r, r};
#pragma acc loop vector reduction(+:local)
    for (int i = 0; i < 300; i++)
      local[i % 3] += i % 3;
    for (int n = 0; n < 3; n++)
      rows[r][n] = local[n];
  }
  for (int n = 0; n < 12; n++)
    CHECK_EQ(rows[n / 3][n % 3], n / 3 + 100 * (n % 3));
}
