// A pointer that a condition chooses, or that a loop steps, still gives its array a section.
// RUN: %check-run %s
#include "check.h"
#include <string.h>

enum { N = 40, M = 6 };

struct Buffers {
  int n;
  int *even, *odd;
};

static int *zeros(int count) { return calloc(count, sizeof(int)); }

static void members_take_turns(void) {
  struct Buffers all = {N, zeros(N), zeros(N)};
  for (int step = 0; step < 5; step++)
#pragma acc parallel loop
    for (int i = 0; i < all.n; i++) {
      const int *from = step % 2 ? all.odd : all.even;
      int *to = all.odd;
      if (step % 2)
        to = all.even;
      to[i] = from[i] + i;
    }
  CHECK(all.even[N - 1] == 4 * (N - 1) && all.odd[N - 1] == 5 * (N - 1));
}

static void fill_one(int which, int *a, int *b, int *c) {
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    (which == 0 ? a : which == 1 ? b + 2 : c)[i] = i + 1;
}

static void only_the_chosen_one_exists(void) {
  int *data = zeros(N + 2);
  fill_one(1, NULL, data, (int *)8);
  CHECK(data[1] == 0 && data[2] == 1 && data[N + 1] == N);
}

static void data_chooses(void) {
  int *low = zeros(N), *high = zeros(N), *key = zeros(N);
  key[0] = key[N - 1] = 1;
#pragma acc parallel loop
  for (int i = 0; i < N; i++) {
    int *to = key[i] ? high : low;
    to[i] = 7;
  }
  CHECK(high[0] == 7 && high[1] == 0 && high[N - 1] == 7 && low[0] == 0 && low[1] == 7);
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    memcpy((key[i] ? low : high) + i, &i, sizeof i);
  CHECK(low[N - 1] == N - 1 && high[2] == 2);
}

static void rows_are_stepped(void) {
  int *row[N], *pairs = zeros(2 * N * M);
  for (int i = 0; i < N; i++)
    row[i] = zeros(M);
#pragma acc parallel loop
  for (int i = 0; i < N; i++) {
    int *back = row[i] + M, *out = pairs + 2 * M * i;
    for (int j = M; j > 0; j--) {
      *--back = j;
      *out++ = i;
      *out++ = j;
    }
  }
  CHECK(row[0][0] == 1 && row[N - 1][M - 1] == M);
  CHECK(pairs[1] == M && pairs[2 * N * M - 2] == N - 1 && pairs[2 * N * M - 1] == 1);
}

int main(void) {
  members_take_turns();
  only_the_chosen_one_exists();
  data_chooses();
  rows_are_stepped();
}
