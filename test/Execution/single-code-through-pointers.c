// Single-lane code keeps its meaning when its locals hold addresses, are structs, or are changed
// by calls and inside conditions.
// RUN: %check-run %s
#include "check.h"
#include "Inputs/shapes.h"

enum { ROWS = 9, C = 40 };
struct cursor {
  int *from, *to, steps;
};

static void flip(struct cursor *c) {
  int *old = c->from;
  c->from = c->to, c->to = old, c->steps++;
}

static int take(int *budget) { return (*budget)-- > 0; }

static void check(int gangs, int workers, int lanes) {
  int out[ROWS][C], budget[ROWS], log[ROWS][ROWS] = {0};
  for (int r = 0; r < ROWS; r++)
    budget[r] = r % 4;
#pragma acc parallel loop gang worker num_gangs(gangs) num_workers(workers) vector_length(lanes)
  for (int r = 0; r < ROWS; r++) {
    int first[C] = {1}, second[C], *next = log[r];
    struct cursor c = {first, second, 0};
    for (; take(&budget[r]); flip(&c)) {
#pragma acc loop vector
      for (int i = 0; i < C; i++)
        c.to[i] = c.from[(i + C - 1) % C] + 1;
      *next++ += c.steps + 1;
    }
#pragma acc loop vector
    for (int i = 0; i < C; i++)
      out[r][i] = c.from[i] + 100 * c.steps + 1000 * (int)(next - log[r]);
  }
  for (int r = 0; r < ROWS; r++) {
    CHECK_EQ(budget[r], -1);
    for (int i = 0; i < ROWS; i++)
      CHECK_EQ(log[r][i], i < r % 4 ? i + 1 : 0);
    for (int i = 0; i < C; i++)
      CHECK_EQ(out[r][i], 1101 * (r % 4) + (i == r % 4));
  }
}

int main(void) { for_each_shape(check); }
