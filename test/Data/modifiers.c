// zero, readonly, and the always family, which moves data that is already present.
// RUN: %check-run %s
#include "check.h"
#include "Inputs/probe.h"

static void check_always(void) {
  int a[1] = {1};
#pragma acc data copyin(a)
  {
    a[0] = 2;
#pragma acc serial copy(always: a)
    a[0] *= 10;
    CHECK_EQ(a[0], 20);
    a[0] = 3;
#pragma acc serial copy(alwaysin: a)
    a[0] *= 10;
    CHECK(a[0] == 3 && on_device(a) == 30);
#pragma acc serial copy(alwaysout: a)
    a[0] += 1;
    CHECK_EQ(a[0], 31);
    a[0] = 4;
#pragma acc enter data copyin(always: a)
    CHECK_EQ(on_device(a), 4);
    set_on_device(a, 5);
#pragma acc exit data copyout(always: a)
    CHECK_EQ(a[0], 5);
  }
}

int main(void) {
  int in[3] = {1, 2, 3}, out[3] = {9, 9, 9}, scratch[3] = {9, 9, 9};
#pragma acc serial copyin(readonly: in) copyout(zero: out) create(zero: scratch)
  out[1] += in[1] + scratch[2];
  CHECK(out[0] == 0 && out[1] == 2 && out[2] == 0 && scratch[2] == 9);

  // `zero` clears only what it allocates.
#pragma acc enter data copyin(in) create(zero: scratch)
#pragma acc data create(zero: in)
  CHECK(on_device(&in[2]) == 3 && on_device(&scratch[2]) == 0);
#pragma acc exit data delete(in, scratch)
  check_always();
}
