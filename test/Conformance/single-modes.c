// Code between loops runs once for each gang or worker, under any control flow.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int gangs = 0, rounds[6] = {0}, workers[6][5] = {{0}}, lanes[6][5][40] = {{{0}}};
#pragma acc parallel num_gangs(4) num_workers(3) vector_length(32) copy(gangs)
  {
#pragma acc atomic
    ++gangs;
#pragma acc loop gang
    for (int g = 0; g < 6; ++g) {
      while (rounds[g] < g) {
        if (++rounds[g] == 2)
          continue;
#pragma acc loop worker
        for (int w = 0; w < 5; ++w) {
          int seen = ++workers[g][w];
          if (w % 2)
            continue;
#pragma acc loop vector
          for (int v = 0; v < 40; ++v)
            lanes[g][w][v] += seen;
        }
      }
    }
  }
  CHECK_EQ(gangs, 4);
  for (int g = 0; g < 6; ++g) {
    int runs = g - (g >= 2);
    CHECK_EQ(rounds[g], g);
    for (int w = 0; w < 5; ++w) {
      CHECK_EQ(workers[g][w], runs);
      for (int v = 0; v < 40; ++v)
        CHECK_EQ(lanes[g][w][v], w % 2 ? 0 : runs * (runs + 1) / 2);
    }
  }
}
