// CUDA's atomic functions need no declaration, in C or C++, on the device or on the host's cores.
// RUN: %check-run %s -Werror
// RUN: %cxx -acc=emulate -x c++ %s -I%S/../Inputs -o %t && %t
// RUN: %cc -acc=multicore %s -I%S/../Inputs -o %t && %t
#include "check.h"

enum { N = 1000 };

static void multiply(double *object, double factor) {
  double seen = 0, expected;
  do {
    expected = seen;
    seen = atomicCAS(object, expected, expected * factor);
  } while (seen != expected);
}

int main(void) {
  int next = 0, slots[N] = {0}, least = 5, winners = 0, owner = -1, last = -1, lost = 0;
  unsigned up = 0, down = 0, bits[3] = {~0u, 0, 0};
  long most = -7, left = N;
  double sum = 0, product = 1;
  float peak[4] = {0}, *peaks = peak;
#pragma acc parallel loop copy(next, least, owner, last, up, down, most, left, sum, product)       \
    reduction(+:winners, lost)
  for (int i = 0; i < N; i++) {
    slots[atomicAdd(&next, 1)]++;
    atomicSub(&left, 1);
    atomicAdd(&sum, i);
    atomicMin(&least, 3 - i);
    atomicMax(&most, i - 3L);
    atomicMax(peaks + i % 4, (float)i);
    atomicAnd(&bits[0], ~(1u << i % 8));
    atomicOr(&bits[1], 1u << i % 8);
    atomicXor(&bits[2], i < 3);
    atomicInc(&up, 6);
    atomicDec(&down, 6);
    winners += atomicCAS(&owner, -1, i) == -1;
    lost += atomicExch(&last, i);
    __threadfence();
    if (i % 100 == 0)
      multiply(&product, 2);
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(slots[i], 1);
  CHECK_EQ(left, 0);
  CHECK_EQ(sum, 499500);
  CHECK_EQ(least, -996);
  CHECK_EQ(most, 996);
  CHECK_EQ(peak[1], 997);
  CHECK_EQ(bits[0], ~255u);
  CHECK_EQ(bits[1], 255);
  CHECK_EQ(bits[2], 1);
  CHECK_EQ(up, N % 7);
  CHECK_EQ(down, 7 - N % 7);
  CHECK_EQ(winners, 1);
  CHECK_EQ(lost + last, 499499);
  CHECK_EQ(product, 1024);
}
