// A gang counts in bins of its own only if nothing else in the kernel can look at the array.
// RUN: %check-run %s
#include "check.h"

enum { GANGS = 12, N = 900, BINS = 9 };

struct View {
  const int *bins;
};

static int peek(const int *bins, int at) { return bins[at]; }

#define COUNT_THEN_READ(value)                                                                     \
  PRAGMA(acc parallel loop gang present(counts[0:GANGS * BINS]) copyout(seen[0:GANGS]))            \
  for (int j = 0; j < GANGS; j++) {                                                                \
    PRAGMA(acc loop vector)                                                                        \
    for (int i = 0; i < N; i++) {                                                                  \
      PRAGMA(acc atomic)                                                                           \
      counts[j * BINS + i % BINS]++;                                                               \
    }                                                                                              \
    seen[j] = (value);                                                                             \
  }

static void by_pointer(int *counts, const int *other, int *seen) {
  COUNT_THEN_READ(other[j * BINS])
}

static void by_member(int *counts, const int *other, int *seen) {
  const struct View view = {other};
  COUNT_THEN_READ(view.bins[j * BINS])
}

static void by_call(int *counts, const int *other, int *seen) {
  COUNT_THEN_READ(peek(other, j * BINS))
}

int main(void) {
  int counts[GANGS * BINS] = {0}, seen[GANGS];
  void (*const routes[])(int *, const int *, int *) = {by_pointer, by_member, by_call};
#pragma acc data copy(counts)
  for (int route = 0; route < 3; route++) {
    routes[route](counts, counts + 4, seen);
    for (int j = 0; j < GANGS; j++)
      CHECK_EQ(seen[j], (route + 1) * N / BINS);
  }
}
