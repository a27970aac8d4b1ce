// A `kernels` region may loop on a value that its nests reduce, and swap pointers as it goes.
// RUN: %check-run %s
#include "check.h"

enum { N = 600 };

int main(void) {
  int a[N], b[N], sweeps = 0, untouched = 42, none = 0;
  for (int i = 0; i < N; i++)
    a[i] = i;
#pragma acc kernels
  {
    int *from = a, *to = b, largest, history[12];
    do {
      largest = 0;
#pragma acc loop independent reduction(max:largest)
      for (int i = 0; i < N; i++) {
        to[i] = from[N - 1 - i] / 2;
        largest = to[i] > largest ? to[i] : largest;
      }
      int *old = from;
      from = to, to = old;
      history[sweeps++] = largest;
      if (sweeps == 12)
        break;
    } while (largest > 10);
    for (int i = 0; i < none; i++)
      untouched = i;
    for (int i = 0; i < sweeps; i++)
      b[i] = history[i];
  }
  CHECK(sweeps == 6 && untouched == 42);
  for (int i = 0; i < N; i++)
    CHECK_EQ(a[i], i / 64);
  for (int i = 0; i < sweeps; i++)
    CHECK_EQ(b[i], (N - 1) >> (i + 1));
}
