// A region may raise its own bound through a pointer, so that no section can be worked out before.
// RUN: %check-run %s
#include "check.h"

static int count;

static void fill(int *a, int *raised) {
#pragma acc kernels
  {
    *raised = 90;
    for (int i = 0; i < count; i++)
      a[i] = i;
  }
}

int main(void) {
  int *a = calloc(90, sizeof *a), other;
  count = 5;
  fill(a, &other);
  CHECK_EQ(a[4] + a[5], 4);
  fill(a, &count);
  CHECK_EQ(a[89], 89);
}
