// A clause names the variable in scope at its directive, once for each activation.
// RUN: %check-run %s
#include "check.h"

static int depth_sum(int depth) {
  int own[2] = {depth, 0}, below = 0;
#pragma acc data copy(own)
  {
    if (depth)
      below = depth_sum(depth - 1);
#pragma acc serial
    own[1] = own[0] + below;
  }
  return own[1];
}

int main(void) {
  int x = 1, a[1] = {0};
#pragma acc data copy(x, a)
  {
    int x = 2;
#pragma acc serial
    a[0] = x++;
    CHECK_EQ(x, 2);
  }
  CHECK(x == 1 && a[0] == 2);
  CHECK_EQ(depth_sum(30), 465);
}
