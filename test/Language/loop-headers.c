// RUN: %check-run %s
// A loop stays countable when its header does more than set the counter.
#include "check.h"

static int first(void) { return 2; }

int main(void) {
  int a[40] = {0}, i, unused;
#pragma acc parallel loop copy(a)
  for (int k = first(), end = 30; k < end; k++)
    a[k] += 1;
#pragma acc parallel loop copy(a)
  for (i = 0, unused = 0; i < 40; i++)
    a[i] += 10;
  CHECK(a[1] == 10 && a[2] == 11 && a[29] == 11 && a[30] == 10);
}
