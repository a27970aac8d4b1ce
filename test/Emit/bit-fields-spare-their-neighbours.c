// A bit-field and the member beside it are separate memory locations, which threads may store to.
// RUN: %translate %s -o %t.dir && cat %t.dir/*.cu | FileCheck %s
// RUN: %check-run %s
#include "on_both.h"

enum { N = 1 << 14 };

struct item {
  unsigned kind : 3;
  char mark;
};

struct mixed {
  int low : 5;
  unsigned middle : 17;
  long wide : 41;
  char end;
};

static void operators(void) {
  struct mixed m = {-3, 70000, -(1L << 39), 9}, *p = &m;
  assert((p->low += 20) == -15 && p->low-- == -15 && --p->low == 15);
  assert((p->middle /= -7) == 121072 && (p->middle <<= 1) == 111072 && p->middle++ == 111072);
  assert((p->wide *= 2) == -(1L << 40) && (p->wide >>= 38) == -4 && (p->low *= 0.5) == 7);
  assert(m.low == 7 && m.middle == 111073 && m.wide == -4 && m.end == 9);
}

int main(void) {
  ON_BOTH(operators());
  struct item *p = calloc(N, sizeof *p);
#pragma acc parallel loop gang vector copy(p[0:N])
  for (int i = 0; i < 2 * N; i++) {
    int at = i / 64 * 32 + i % 32;
    // CHECK: gangway::bit_field<unsigned, 0, 3>(&p[at]) = 5;
    if (i & 32)
      p[at].kind = 5;
    else
      p[at].mark = 7;
  }
  for (int i = 0; i < N; i++)
    CHECK_EQ(p[i].kind * 10 + p[i].mark, 57);
}
