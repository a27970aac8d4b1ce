// An array with one section present is used as it is, in a function that cannot see the clause.
// RUN: %check-run %s
#include "check.h"

static int a[100];

static void fill(void) {
#pragma acc parallel loop
  for (int i = 20; i < 50; i++)
    a[i] = i;
}

int main(void) {
#pragma acc enter data create(a[20:30])
  fill();
  CHECK_EQ(a[49], 0);
#pragma acc exit data copyout(a[20:30])
  CHECK(a[19] == 0 && a[20] == 20 && a[49] == 49);
}
