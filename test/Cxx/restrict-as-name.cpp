// restrict is still a name in C++, even in a file that has the qualifier too.
// NOLINTFILE
// RUN: %check-run %s -Werror -Wno-openacc
// RUN: %check-run %s -Werror -DOWN_MACRO
#include "check.h"

struct Grid {
  int restrict(int level) const { return level / 2; }
};

static int scale(int factor, int restrict) { return (factor *restrict)+factor *restrict * 2; }
static int first(int *restrict) { return *restrict + restrict[1]; }

namespace kinds {
struct restrict { int value; };
static restrict seven = {7};
} // namespace kinds

static const int named = Grid().restrict(8) + kinds::seven.value;

#ifdef OWN_MACRO
#define restrict __restrict__
#endif

static void fill(int *restrict values) {
#pragma acc parallel loop copyout(values[0:2])
  for (int i = 0; i < 2; i++)
    values[i] = scale(i + 1, 5);
}

int main() {
  int values[2];
  fill(values);
  CHECK_EQ(first(values), 45);
  CHECK_EQ(named, 11);
}
