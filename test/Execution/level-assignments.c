// A three-deep nest is covered once under each assignment of levels and each launch shape.
// RUN: %check-run %s
#include "check.h"
#include "Inputs/shapes.h"

enum { A = 5, B = 7, C = 70 };

#define CHECK_NEST(outer, middle, inner)                                                           \
  do {                                                                                             \
    int visits[A][B][C] = {0};                                                                     \
    PRAGMA(acc parallel loop outer num_gangs(gangs) num_workers(workers) vector_length(lanes))     \
    for (int i = 0; i < A; i++) {                                                                  \
      PRAGMA(acc loop middle)                                                                      \
      for (int j = 0; j < B; j++) {                                                                \
        PRAGMA(acc loop inner)                                                                     \
        for (int k = 0; k < C; k++)                                                                \
          visits[i][j][k]++;                                                                       \
      }                                                                                            \
    }                                                                                              \
    for (int n = 0; n < A * B * C; n++)                                                            \
      CHECK_EQ(visits[n / C / B][n / C % B][n % C], 1);                                            \
  } while (0)

static void check(int gangs, int workers, int lanes) {
  CHECK_NEST(gang, worker, vector);
  CHECK_NEST(gang worker, seq, vector);
  CHECK_NEST(gang, worker vector, seq);
  CHECK_NEST(gang, seq, worker);
  CHECK_NEST(gang vector, seq, seq);
  CHECK_NEST(seq, gang, vector);
  CHECK_NEST(seq, seq, gang worker vector);
  CHECK_NEST(independent, independent, independent);
  CHECK_NEST(independent, vector, independent);
}

int main(void) { for_each_shape(check); }
