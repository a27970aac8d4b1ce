// A maximum that no clause names may be spelled with `if` in one place and with `fmax` in another.
// RUN: %check-run %s
// RUN: %cc -acc=multicore -O1 %s -o %t -lm && env ACC_NUM_CORES=3 %t
#include "check.h"

#include <math.h>

enum { N = 20 };

int main(void) {
  double nested = -2, in_one_loop = -2;
#pragma acc parallel loop
  for (int i = 0; i < N; i++) {
#pragma acc loop vector
    for (int j = 0; j < N; j++)
      if (i + j > nested)
        nested = i + j;
    nested = fmax(nested, i);
  }
  CHECK_EQ(nested, 2 * N - 2);

#pragma acc parallel loop
  for (int i = 0; i < N; i++) {
    if (3 * i > in_one_loop)
      in_one_loop = 3 * i;
    in_one_loop = fmax(in_one_loop, i);
  }
  CHECK_EQ(in_one_loop, 3 * N - 3);
}
