// Three gang dimensions. Along a dimension that no loop partitions, gangs run redundantly.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { A = 5, B = 4, C = 9, D = 40 };
  int visits[A][B][C][D] = {0}, rows[A] = {0}, gangs = 0;
  long total = 0;
#pragma acc parallel num_gangs(2, 3, 4) reduction(+:total)
#pragma acc loop gang(dim:3) reduction(+:total)
  for (int i = 0; i < A; i++)
#pragma acc loop gang(dim:2) reduction(+:total)
    for (int j = 0; j < B; j++)
#pragma acc loop gang(dim:1) reduction(+:total)
      for (int k = 0; k < C; k++)
#pragma acc loop vector reduction(+:total)
        for (int l = 0; l < D; l++)
          visits[i][j][k][l]++, total++;
  CHECK_EQ(total, A * B * C * D);
  for (int n = 0; n < A * B * C * D; n++)
    CHECK_EQ(visits[n / D / C / B][n / D / C % B][n / D % C][n % D], 1);

#pragma acc parallel num_gangs(2, 3, 4) reduction(+:gangs)
  {
    gangs++;
#pragma acc loop gang(dim:2)
    for (int i = 0; i < A; i++) {
#pragma acc atomic
      rows[i]++;
    }
  }
  CHECK_EQ(gangs, 24);
  for (int i = 0; i < A; i++)
    CHECK_EQ(rows[i], 2 * 4);
}
