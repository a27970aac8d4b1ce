// Pointers into one array keep their distance, also if the region touches nothing through one of
// them, or if a third pointer brings its data.
// RUN: %check-run %s
#include "check.h"

static void one_is_unused(long *a, long *next, int mode) {
#pragma acc serial
  if (mode == 1)
    next[5] = a - next;
  else
    a[0] = 9;
}

static void third_comes_first(long *all, long *a, long *next) {
#pragma acc serial
  {
    all[0] = 4;
    next[0] = a[0] + (a - next);
  }
}

int main(void) {
  long *a = calloc(8, sizeof *a);
  one_is_unused(a, a + 1, 1);
  CHECK_EQ(a[6], -1);
  third_comes_first(a, a, a + 2);
  CHECK_EQ(a[2], 2);
}
