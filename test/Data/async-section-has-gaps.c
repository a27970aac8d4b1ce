// The host may write between the elements of an inferred section while an asynchronous region runs.
// RUN: %check-run %s
#include "check.h"

enum { N = 100 };

struct Particle {
  int moved, tag;
};

static void interleaved(int *values) {
#pragma acc parallel loop async(1)
  for (int i = 0; i < N / 2; i++)
    values[2 * i] = i;
  values[1] = 77;
#pragma acc wait
}

static void other_member(struct Particle *one) {
#pragma acc serial async(2)
  one->moved += 5;
  one->tag = 9;
#pragma acc wait
}

int main(void) {
  int values[N] = {0};
  interleaved(values);
  CHECK_EQ(values[1], 77);
  CHECK_EQ(values[N - 2], N / 2 - 1);

  struct Particle one = {1, 2};
  other_member(&one);
  CHECK_EQ(one.moved, 6);
  CHECK_EQ(one.tag, 9);
}
