// Where a pointer leads to a scalar that gangs would have copies of, one gang uses the scalar itself.
// RUN: %cc -acc=multicore -Wall %s -o %t && %t
// RUN: %check-run %s
#include "check.h"

enum { N = 500 };
static int total, last;

static void sum(int *out, const int *seen) {
#pragma acc kernels copy(out[0:N])
  for (int i = 0; i < N; i++) {
    total += 2;
    out[i] = *seen;
  }
}

static void keep(int *out, const int *seen) {
#pragma acc kernels copy(out[0:N])
  for (int i = 0; i < N; i++) {
    last = 3 * i;
    out[i] = *seen + last;
  }
}

int main(void) {
  static int out[N];
  const int one = 1;
  sum(out, &total);
  CHECK_EQ(out[9], 20);
  sum(out, &one);
  CHECK_EQ(total, 4 * N);
  keep(out, &last);
  CHECK_EQ(out[9], 54);
  last = 0;
  keep(out, &one);
  CHECK_EQ(out[9] + last, 28 + 3 * (N - 1));
}
