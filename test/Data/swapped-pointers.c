// A pointer that changes inside a data region is looked up by its new value, and the region still
// copies back what it mapped.
// RUN: %check-run %s
#include "check.h"

static void check(int sweeps) {
  enum { N = 80 };
  int first[N] = {0}, second[N] = {0}, third[N] = {0}, *from = first, *to = second;
#pragma acc data copy(from[0:N], to[0:N], third)
  {
    for (int sweep = 0; sweep < sweeps; sweep++) {
#pragma acc parallel loop
      for (int i = 0; i < N; i++)
        to[i] = from[i] + 1;
      int *old = from;
      from = to, to = old;
    }
    to = third + 10;
#pragma acc parallel loop
    for (int i = -10; i < N - 10; i++)
      to[i] = from[i + 10];
  }
  CHECK(from[N - 1] == sweeps && third[0] == sweeps && first[0] + second[0] == 2 * sweeps - 1);
}

int main(void) {
  check(3);
  check(4);
}
