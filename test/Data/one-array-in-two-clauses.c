// Clauses on one directive that name the same storage combine, in whichever order they come.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static void add_one(int *out, const int *in, int n) {
#pragma acc parallel loop copyout(out[0:n]) copyin(in[0:n])
  for (int i = 0; i < n; i++)
    out[i] = in[i] + 1;
#pragma acc parallel loop copyin(in[0:n]) copyout(out[0:n])
  for (int i = 0; i < n; i++)
    out[i] = in[i] + 1;
}

int main(void) {
  int a[50] = {[49] = 10};
  add_one(a, a, 50);
  CHECK_EQ(a[49], 12);
#pragma acc serial create(a) copyin(a) copyout(a)
  a[49]++;
  CHECK_EQ(a[49], 13);
  CHECK(!acc_is_present(a, sizeof a));
}
