// A loop's header starts the private copy, also of a captured counter or of a second variable.
// RUN: %check-run %s
#include "check.h"

template <class Body> void forall(int n, int *out, Body body) {
#pragma acc parallel loop copyout(out[0:n])
  for (int i = 0; i < n; i++)
    body(i);
}

int main() {
  int rows[64], *out = rows, j = -1;
  forall(64, out, [=](int i) mutable {
#pragma acc loop seq private(j)
    for (j = 0; j < 50; j++)
      out[i] = (j == 0 ? 0 : out[i]) + i * j;
  });
  for (int i = 0; i < 64; i++)
    CHECK_EQ(rows[i], i * 1225);

#pragma acc parallel loop copyout(rows)
  for (int i = 0; i < 64; i++) {
    int k, step = -1;
#pragma acc loop seq private(step)
    for (k = 0, step = i; k < 3; k++)
      rows[i] = step++;
    rows[i] += step;
  }
  for (int i = 0; i < 64; i++)
    CHECK_EQ(rows[i], i + 1);
}
