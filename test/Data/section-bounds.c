// A section maps just its own elements, and its bounds are fixed when the region starts.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>
#include "Inputs/probe.h"

static int calls;
static int counted(int value) {
  calls++;
  return value;
}

int main(void) {
  int a[100] = {0}, low = 40, n = 20, *middle = a + 50, *moving = a;
#pragma acc data copy(moving[counted(low):counted(n)])
  {
    CHECK(acc_is_present(a + 40, 20 * sizeof *a));
    CHECK(!acc_is_present(a + 39, sizeof *a) && !acc_is_present(a + 60, sizeof *a));
#pragma acc parallel loop
    for (int i = low; i < low + n; i++)
      moving[i] = 1;
    low = n = 0, moving = NULL;
  }
  CHECK_EQ(calls, 2);
#pragma acc parallel loop copy(middle[-50:10])
  for (int i = -50; i < -40; i++)
    middle[i] += 2;
#pragma acc parallel loop copy(a[90:])
  for (int i = 90; i < 100; i++)
    a[i] += 4;
#pragma acc parallel loop copy(a[:5])
  for (int i = 0; i < 5; i++)
    a[i] += 8;
#pragma acc serial copy(a[calls > 1 ? 70 : 0:1])
  a[70] += 16;
  for (int i = 0; i < 100; i++)
    CHECK_EQ(a[i],
             (i >= 40 && i < 60) + 2 * (i < 10) + 4 * (i >= 90) + 8 * (i < 5) + 16 * (i == 70));
}
