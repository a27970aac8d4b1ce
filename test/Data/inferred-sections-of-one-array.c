// Several pointers in no clause lead into one array, or into one that is present in part.
// RUN: %check-run %s
// RUN: %check-fails %s -DSEPARATE 2>&1 | FileCheck %s
#include "check.h"

enum { N = 1000 };

static long distance(int *first, int *last) {
  long span;
  // CHECK: :[[@LINE+1]]: error: the region subtracts the pointers of {{.*}}last{{.*}}first
#pragma acc serial copyout(span)
  span = last - first + *first + *last;
  return span;
}

struct view {
  int *cells;
};

int main(void) {
  int *a = calloc(N, sizeof *a), *table = a, at[100];
  CHECK_EQ(distance(a + 10, a + 900), 890);
  CHECK_EQ(distance(a + 900, a + 10), -890);

  struct view v = {a + 1};
  for (int i = 0; i < 100; i++)
    at[i] = 900 - i;
#pragma acc parallel loop
  for (int i = 0; i < 100; i++)
    table[at[i]] = a[i] + i;
  CHECK_EQ(a[801], 99);
#pragma acc parallel loop
  for (int i = 0; i < 100; i++)
    a[i] = v.cells[at[i] - 1];
  CHECK_EQ(a[99], 99);

#pragma acc enter data copyin(a[0:N / 2])
  a[0] = a[N - 1] = 5;
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    a[i] += 2;
#pragma acc exit data copyout(a[0:N / 2])
  CHECK_EQ(a[0], 2);
  CHECK_EQ(a[N - 1], 7);

#ifdef SEPARATE
#pragma acc enter data copyin(a[0:20], a[890:20])
  distance(a + 10, a + 900);
#endif
}
