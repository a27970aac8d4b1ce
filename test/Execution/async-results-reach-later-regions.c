// What one region of a queue copies out, the next copies in, even where it travels as an argument.
// RUN: %check-run %s
#include "check.h"

static double factor = 1;
static double scaled(int i) { return factor * i; }

int main(void) {
  int sum = 0, seen[4];
#pragma acc parallel loop reduction(+ : sum) async(1)
  for (int i = 0; i < 16; i++)
    sum += i;
#pragma acc kernels async(1)
  for (int i = 0; i < 4; i++)
    seen[i] = sum;
#pragma acc wait(1)
  CHECK_EQ(seen[3], 120);

  struct {
    int count;
  } state = {0};
#pragma acc kernels async(1)
  {
    state.count = 7;
    factor = 5;
  }
#pragma acc parallel loop async(2) wait(1)
  for (int i = 0; i < 4; i++)
    seen[i] = state.count + (int)scaled(i);
#pragma acc wait(2)
  CHECK_EQ(seen[3], 22);
}
