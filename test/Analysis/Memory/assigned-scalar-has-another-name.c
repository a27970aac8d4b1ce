// A loop that a directive calls parallel may have one iteration that assigns to a shared scalar and
// reads it through a pointer. The loop then gets no copies of the scalar.
// RUN: %check-run %s
// RUN: %cc -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
#include "check.h"

enum { N = 300 };
static int shared, other = 1, out[N];

static void in_one_iteration(const int *name, int chosen) {
#pragma acc parallel loop copy(shared)
  for (int i = 0; i < N; i++)
    for (int j = 0; j < 3 * (i == chosen); j++)
      shared = *name * 3 + 1;
}

static void among_stated_gangs(const int *name, int chosen) {
#pragma acc parallel num_gangs(4) copy(shared)
#pragma acc loop gang vector
  for (int i = 0; i < N; i++)
    if (i == chosen) {
      shared = 7;
      out[i] = *name;
    }
}

static void in_every_iteration(const int *name, int trips) {
#pragma acc kernels loop independent
  for (int i = 0; i < trips; i++) {
    shared = i + 20;
    out[i] = shared + *name;
  }
}

static void summed(const int *name, int trips) {
#pragma acc kernels loop independent
  for (int i = 0; i < trips; i++) {
    shared += 5;
    out[i] = *name;
  }
}

int main(void) {
  in_one_iteration(&shared, 200);
  CHECK_EQ(shared, 13);
  in_one_iteration(&other, 200);
  CHECK_EQ(shared, 4);

  among_stated_gangs(&shared, 100);
  CHECK_EQ(out[100], 7);

  in_every_iteration(&shared, 1);
  CHECK_EQ(out[0], 40);
  in_every_iteration(&other, N);
  CHECK_EQ(out[N - 1], N + 20);
  CHECK_EQ(shared, N + 19);

  shared = 1;
  summed(&shared, 1);
  CHECK_EQ(out[0], 6);
  summed(&other, N);
  CHECK_EQ(shared, 6 + 5 * N);
}
