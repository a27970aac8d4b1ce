// Atomic reads and writes, the `if` clause, and atomics on members, private data and the host.
// RUN: %check-run %s
#include "check.h"

struct tally {
  char before;
  short count;
  double mass;
};

static void add(int *to, int amount) {
#pragma acc atomic update
  *to += amount;
}

int main(void) {
  enum { N = 150 };
  struct tally t = {'x', 0, 0};
  unsigned long word = 0;
  int torn = 0, own[N], contended = 1, count = 0;
#pragma acc parallel loop copy(word, count) reduction(+:torn)
  for (int i = 0; i < N; i++) {
    unsigned long seen;
#pragma acc atomic write
    word = i * 0x100000001UL;
#pragma acc atomic read
    seen = word;
    torn += seen >> 32 != (seen & 0xffffffff);
#pragma acc atomic
    t.count++;
#pragma acc atomic
    t.mass += 0.5;
#pragma acc atomic update if(contended)
    count += 2;
    int local = i;
    add(&local, 3);
#pragma acc atomic if(!contended)
    local++;
    own[i] = local;
  }
  add(&count, 1);
  CHECK(torn == 0 && word % 0x100000001UL == 0 && count == 2 * N + 1);
  CHECK(t.before == 'x' && t.count == N && t.mass == N / 2);
  for (int i = 0; i < N; i++)
    CHECK_EQ(own[i], i + 4);
}
