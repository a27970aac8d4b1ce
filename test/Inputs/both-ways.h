// Runs a function twice on the same three arrays, and checks that it leaves the same bits in them.
// Its directives say `if(on)`, so the first run is the host's serial one. The arrays hold small
// whole numbers, whose sums and products are exact in any order.
#ifndef GANGWAY_TEST_BOTH_WAYS_H
#define GANGWAY_TEST_BOTH_WAYS_H

#include "check.h"

static int on;

// CALL uses the arrays `a`, `b` and `c`, each of which has COUNT elements of TYPE and is present.
#define BOTH_WAYS(TYPE, COUNT, CALL)                                                               \
  do {                                                                                             \
    const long count = (COUNT);                                                                    \
    TYPE *all = (TYPE *)malloc(6 * count * sizeof(TYPE));                                          \
    for (on = 0; on < 2; on++) {                                                                   \
      TYPE *a = all + 3 * count * on, *b = a + count, *c = b + count;                              \
      for (long at = 0; at < 3 * count; at++)                                                      \
        a[at] = (TYPE)(at * 7919 % 1009 % 5 - 2);                                                  \
      PRAGMA(acc enter data copyin(a[0 : count], b[0 : count], c[0 : count]) if (on))              \
      CALL;                                                                                        \
      PRAGMA(acc exit data copyout(a[0 : count], b[0 : count], c[0 : count]) if (on))              \
    }                                                                                              \
    for (long at = 0; at < 3 * count; at++)                                                        \
      check_equal(all[3 * count + at], all[at], #CALL, __FILE__, __LINE__);                        \
    free(all);                                                                                     \
  } while (0)

#endif
