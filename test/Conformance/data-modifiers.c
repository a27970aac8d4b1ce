// The zero, readonly, always, alwaysin, alwaysout and capture modifiers.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int a[1] = {1}, b[1] = {9};
#pragma acc serial copyin(readonly: a) copyout(zero: b)
  b[0] += a[0];
  CHECK_EQ(b[0], 1);

#pragma acc data copyin(a)
  {
    a[0] = 10;
#pragma acc serial copy(alwaysin: a)
    a[0] += 1;
    CHECK_EQ(a[0], 10);
#pragma acc serial copy(alwaysout: a)
    a[0] += 1;
    CHECK_EQ(a[0], 12);
    a[0] = 20;
#pragma acc serial copy(always: a)
    a[0] += 1;
    CHECK_EQ(a[0], 21);
  }

#pragma acc data copyin(capture: a)
  {
    a[0] = 0;
#pragma acc serial
    b[0] = a[0];
  }
  CHECK_EQ(b[0], 21);
}
