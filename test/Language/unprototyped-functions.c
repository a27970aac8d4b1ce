// RUN: %check-run %s -std=gnu89 -w -lm
#include "check.h"

static double scaled();

int main() {
  int got[3];
  register int i;
#pragma acc parallel loop copyout(got)
  for (i = 0; i < 3; i++)
    got[i] = scaled(1.5f, (char)i) + later(i) + sqrt(4);
  CHECK_EQ(got[2], 3 + 20 + 2);
  return 0;
}

// clang-format off
static double scaled(x, times) float x; char times; { return x * times; }
later(x) { return 10 * x; }
