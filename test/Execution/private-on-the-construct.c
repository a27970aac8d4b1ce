// `private` on a compute construct gives each gang one object, which its workers and lanes share.
// RUN: %check-run %s
#include "check.h"
#include "Inputs/shapes.h"

static void check(int gangs, int workers, int lanes) {
  int table[90], scalar = -1, out[7][90], n = 90, *section = malloc(n * sizeof *section);
#pragma acc parallel num_gangs(gangs) num_workers(workers) vector_length(lanes) private(table, scalar, section[0:n])
  {
#pragma acc loop worker vector
    for (int i = 0; i < 90; i++)
      table[i] = i, section[i] = 1000 * i;
    scalar = table[89];
#pragma acc loop gang worker
    for (int r = 0; r < 7; r++)
#pragma acc loop vector
      for (int i = 0; i < 90; i++)
        out[r][i] = table[89 - i] + section[r] + scalar;
  }
  CHECK_EQ(scalar, -1);
  for (int k = 0; k < 630; k++)
    CHECK_EQ(out[k / 90][k % 90], 178 - k % 90 + 1000 * (k / 90));
  free(section);
}

int main(void) { for_each_shape(check); }
