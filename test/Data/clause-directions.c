// Each clause moves data in its own directions, under its old names too.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>
#include "Inputs/probe.h"

#define CHECK_MOVES(clause, in, out)                                                               \
  do {                                                                                             \
    int a[2] = {__LINE__, __LINE__};                                                               \
    PRAGMA(acc data clause(a)) {                                                                   \
      CHECK_EQ(on_device(&a[1]) == __LINE__, in);                                                  \
      set_on_device(&a[1], -5);                                                                    \
      CHECK_EQ(a[1], __LINE__);                                                                    \
    }                                                                                              \
    CHECK_EQ(a[1] == -5, out);                                                                     \
    CHECK(!acc_is_present(a, sizeof a));                                                           \
  } while (0)

int main(void) {
  CHECK_MOVES(copy, 1, 1);
  CHECK_MOVES(pcopy, 1, 1);
  CHECK_MOVES(present_or_copy, 1, 1);
  CHECK_MOVES(copyin, 1, 0);
  CHECK_MOVES(pcopyin, 1, 0);
  CHECK_MOVES(present_or_copyin, 1, 0);
  CHECK_MOVES(copyout, 0, 1);
  CHECK_MOVES(pcopyout, 0, 1);
  CHECK_MOVES(present_or_copyout, 0, 1);
  CHECK_MOVES(create, 0, 0);
  CHECK_MOVES(pcreate, 0, 0);
  CHECK_MOVES(present_or_create, 0, 0);
}
