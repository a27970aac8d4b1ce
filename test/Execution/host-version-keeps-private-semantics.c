// On the host too, private, firstprivate and loop variables are copies.
// RUN: %check-run %s
// RUN: %cc -acc=host %s -o %t.host && %t.host
#include "check.h"

int main(void) {
  int never = 0, i = -1, temporary = 5, scratch[4] = {1, 2, 3, 4}, out[10];
  int *start = calloc(4, sizeof *start);
  start[2] = 30;
#pragma acc parallel if(never) firstprivate(start[1:3])
  {
    start[2]++;
#pragma acc loop private(temporary, scratch)
    for (i = 0; i < 10; i++) {
      temporary = scratch[1] = i;
      out[i] = temporary + scratch[1] + start[2];
    }
  }
  CHECK(i == -1 && temporary == 5 && scratch[1] == 2 && start[2] == 30);
  for (int n = 0; n < 10; n++)
    CHECK_EQ(out[n], 2 * n + 31);
}
