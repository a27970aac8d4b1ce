// What one directive names side by side of one object is one block, which kernels index across.
// RUN: %check-run %s
#include "check.h"

enum { N = 24 };
struct list {
  int count;
  double items[];
};

int main(void) {
  int *a = calloc(2 * (size_t)N, sizeof *a);
#pragma acc parallel loop copy(a[0:N], a[N:N])
  for (int i = 0; i < 2 * N; i++)
    a[i] = i;
  CHECK_EQ(a[1], 1);
  CHECK_EQ(a[2 * N - 1], 2 * N - 1);
  free(a);

  struct list *l = calloc(1, sizeof *l + N * sizeof(double));
  l->count = N;
#pragma acc parallel loop copy(l[0:1], l->items[0:N])
  for (int i = 0; i < l->count; i++)
    l->items[i] = i;
  CHECK_EQ(l->items[N - 1], N - 1);
  free(l);
}
