// A pointer may be the loop variable. Its start and its bound are device addresses in the region.
// RUN: %check-run %s
#include "check.h"

struct triple {
  int a, b, c;
};

int main(void) {
  enum { N = 200 };
  struct triple *items = calloc(N, sizeof *items);
  int n = N;
#pragma acc data copy(items[0:n])
  {
#pragma acc parallel loop
    for (struct triple *p = items; p < items + n; p++)
      p->a = (int)(p - items);
#pragma acc parallel loop
    for (struct triple *p = items + n - 1; p > items + 4; p -= 3)
      p->b++;
#pragma acc parallel loop
    for (struct triple *p = &items[10]; p != &items[20]; ++p)
      p->c++;
#pragma acc parallel loop
    for (struct triple *p = items + 5; p < items; p++)
      p->c = -1;
  }
  for (int i = 0; i < N; i++) {
    CHECK_EQ(items[i].a, i);
    CHECK_EQ(items[i].b, i > 4 && (N - 1 - i) % 3 == 0);
    CHECK_EQ(items[i].c, i >= 10 && i < 20);
  }
}
