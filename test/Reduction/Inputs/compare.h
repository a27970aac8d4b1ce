// CHECK_REDUCTION(T, op, start, update) runs `update`, a statement on x and i, serially and as a
// parallel reduction, for no iterations, one, a partial block and several blocks.
#include "check.h"

#define CHECK_REDUCTION(T, op, start, update)                                                      \
  do {                                                                                             \
    const int counts[] = {0, 1, 45, 1500};                                                         \
    for (int c = 0; c < 4; c++) {                                                                  \
      int n = counts[c];                                                                           \
      T x = start;                                                                                 \
      for (int i = 0; i < n; i++)                                                                  \
        update;                                                                                    \
      T want = x;                                                                                  \
      x = start;                                                                                   \
      PRAGMA(acc parallel loop reduction(op : x))                                                  \
      for (int i = 0; i < n; i++)                                                                  \
        update;                                                                                    \
      CHECK(x == want);                                                                            \
    }                                                                                              \
  } while (0)
