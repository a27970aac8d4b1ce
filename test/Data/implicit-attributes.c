// With no clause, aggregates are copied, and scalars are firstprivate except in `kernels` or
// under a data construct that names them.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static int global_array[4];
static const int table[3] = {4, 5, 6};

static void set_through(int *p) {
#pragma acc serial
  p[-1] = 8;
}

int main(void) {
  int scalar = 1, mapped = 1, n = 3, vla[n];
  struct {
    int x;
  } record = {1};
#pragma acc data copy(mapped)
#pragma acc parallel num_gangs(1)
  scalar = mapped = record.x = vla[2] = global_array[3] = table[n - 1];
  CHECK(scalar == 1 && mapped == 6 && record.x == 6 && vla[2] == 6 && global_array[3] == 6);
#pragma acc kernels
  scalar += table[0];
  CHECK_EQ(scalar, 5);
  CHECK(!acc_is_present(global_array, sizeof global_array));

#pragma acc data copy(global_array)
  set_through(&global_array[2]);
  CHECK_EQ(global_array[1], 8);
}
