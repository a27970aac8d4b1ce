// Widening a loop over lanes or gangs must not change what a gang sees of its own variables.
// RUN: %check-run %s
#include "check.h"

enum { N = 4000, GANGS = 4 };
static int a[N];

int main(void) {
  int mine = -1, seen[GANGS];
#pragma acc parallel num_gangs(GANGS) firstprivate(mine) copyout(seen)
  {
#pragma acc loop gang
    for (int g = 0; g < GANGS; g++)
      mine = 10 * g;
#pragma acc loop gang(static:1)
    for (int g = 0; g < GANGS; g++)
      seen[g] = mine;
  }
  for (int g = 0; g < GANGS; g++)
    CHECK_EQ(seen[g], 10 * g);

  for (int i = 0; i < N; i++)
    a[i] = 2 * (i + 1);
#pragma acc parallel copy(a)
  {
    int pivot = a[0];
    for (int i = 0; i < N; i++)
      a[i] /= pivot;
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(a[i], i + 1);
}
