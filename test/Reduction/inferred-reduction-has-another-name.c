// In an independent loop, one iteration may update a variable and read it through a pointer.
// RUN: %check-run %s
// RUN: %cc -acc=multicore %s -o %t && %t
#include "check.h"

enum { N = 500 };
static int total;

static void in_kernels(int *out, const int *in, const int *seen) {
#pragma acc kernels copy(out[0:N], total) copyin(in[0:N])
#pragma acc loop independent
  for (int i = 0; i < N; i++)
    if (in[i] > 0) {
      total += in[i];
      out[i] = *seen;
    }
}

static void in_parallel(int *out, const int *in, const int *seen) {
#pragma acc parallel loop copy(out[0:N], total) copyin(in[0:N])
  for (int i = 0; i < N; i++)
    if (in[i] > 0) {
      total += in[i];
      out[i] = *seen;
    }
}

int main(void) {
  static int out[N], in[N] = {[77] = 5};
  total = 10;
  in_kernels(out, in, &total);
  CHECK_EQ(out[77], 15);
  in_parallel(out, in, &total);
  CHECK_EQ(out[77], 20);

  // With no other name, the same loops are reductions.
  const int nine = 9;
  for (int i = 0; i < N; i++)
    in[i] = 1;
  in_kernels(out, in, &nine);
  in_parallel(out, in, &nine);
  CHECK_EQ(total, 20 + 2 * N);
}
