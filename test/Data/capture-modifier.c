// `capture` gives the region a copy of its own, so later changes on the host do not reach it.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int a[2] = {1, 2}, seen = 0;
#pragma acc data copy(capture: a)
  {
    a[0] = 50;
#pragma acc serial copyout(seen)
    seen = a[0], a[1] = 7;
  }
  CHECK(seen == 1 && a[0] == 1 && a[1] == 7);
}
