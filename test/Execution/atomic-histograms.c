// Contended bins end with the same counts wherever the updates are gathered on the way.
// RUN: %check-run %s
#include "check.h"

enum { N = 9000 };

static void count(int bins, int first) {
  int *counts = calloc(bins, sizeof *counts), *weights = counts, ranks[N], seen[N] = {0};
  double mass[3] = {0.5, 0.5, 0.5};
#pragma acc parallel loop copy(counts[first:bins - first])
  for (int i = 0; i < N; i++) {
    if (i % 3 == 0)
      continue;
#pragma acc atomic
    counts[first + i % (bins - first)] += 2;
#pragma acc atomic
    mass[i % 3] -= 0.25;
  }
  CHECK(mass[0] == 0.5 && mass[1] == 0.5 - N / 12 && mass[2] == mass[1]);
  for (int i = 0; i < N; i++)
    counts[first + i % (bins - first)] -= i % 3 ? 2 : 0;
  for (int b = 0; b < bins; b++)
    CHECK_EQ(counts[b], 0);

  // An update and a capture of one location, under two names, see each other.
#pragma acc parallel loop copy(counts[0:bins]) present(weights[0:1])
  for (int i = 0; i < N; i++) {
#pragma acc atomic
    counts[i % 2] += N;
#pragma acc atomic capture
    ranks[i] = weights[i % 2]++;
  }
  for (int i = 0; i < N; i++) {
    CHECK(ranks[i] >= N);
    CHECK_EQ(seen[ranks[i] % N * 2 + i % 2]++, 0);
  }
  free(counts);
}

int main(void) {
  count(7, 2);
  count(20000, 0);
}
