// After a kernels region that assigns to pointers, they lead to the same places on the host.
// RUN: %check-run %s
#include "check.h"

enum { N = 32 };

static void swapped(void) {
  double a[N] = {0}, b[N] = {0}, *from = a, *to = b;
#pragma acc kernels copy(a, b)
  for (int step = 0; step < 3; step++) {
#pragma acc loop independent
    for (int i = 0; i < N; i++)
      to[i] = from[i] + 1;
    double *kept = from;
    from = to;
    to = kept;
  }
  CHECK(from == b && to == a);
  CHECK_EQ(from[5], 3);
}

static void advanced_to_the_end(void) {
  int a[N] = {0}, *next = a;
#pragma acc kernels copy(a)
  for (int i = 0; i < N; i++)
    *next++ = i;
  CHECK(next == a + N);
  CHECK_EQ(a[N - 1], N - 1);
}

static void in_a_record(void) {
  int a[N] = {0};
  struct {
    int *top;
  } stack = {a};
#pragma acc serial copy(a)
  *stack.top++ = 4;
  CHECK(stack.top == a + 1);
  CHECK_EQ(a[0], 4);
}

int main(void) {
  swapped();
  advanced_to_the_end();
  in_a_record();
}
