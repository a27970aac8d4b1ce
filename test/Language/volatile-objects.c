// RUN: %check-run %s
// RUN: rm -rf %t && %translate %s -o %t && cat %t/*.cu | FileCheck %s
#include "on_both.h"

struct State {
  int step;
  unsigned ready : 1, count : 7;
};

static void touch(volatile struct State *state, volatile double _Complex *z,
                  volatile long double *wide) {
  // CHECK: gangway::volatile_target(
  *state = (struct State){4, 0, 2};
  // CHECK: (volatile State *){{.*}}->ready = 1
  state->ready = 1;
  state->count++;
  // CHECK: gangway::load_volatile(
  struct State seen = *state;
  *z = 2;
  *z *= *z;
  *wide = 1;
  *wide += 2;
  assert(seen.step == 4 && seen.ready && state->count == 3 && *z == 4 && (*wide)++ == 3 &&
         *wide == 4);
}

static void all(void) {
  struct State state;
  double _Complex z;
  long double wide;
  touch(&state, &z, &wide);
}

int main(void) { ON_BOTH(all()); }
