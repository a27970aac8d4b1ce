// In a function, `declare` lasts until the scope ends, by whichever return.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

static int sum_of_doubles(int *in, int *out, int n, int early) {
  int scratch[n], sum = 0;
#pragma acc declare copyin(in[0:n]) copyout(out[0:n]) create(scratch)
#pragma acc parallel loop present(in[0:n], out[0:n], scratch)
  for (int i = 0; i < n; i++)
    out[i] = scratch[i] = 2 * in[i];
  if (early)
    return out[n - 1];
#pragma acc parallel loop present(scratch) reduction(+:sum)
  for (int i = 0; i < n; i++)
    sum += scratch[i];
  return sum;
}

static int next_ticket(void) {
  static int tickets[1] = {40};
#pragma acc declare copyin(tickets)
  int ticket;
#pragma acc serial copyout(ticket)
  ticket = tickets[0];
  return ticket;
}

int main(void) {
  int in[3] = {1, 2, 3}, out[3] = {0};
  CHECK_EQ(sum_of_doubles(in, out, 3, 1), 0);
  CHECK(out[2] == 6 && !acc_is_present(in, sizeof in));
  in[2] = 4;
  CHECK_EQ(sum_of_doubles(in, out, 3, 0), 14);
  CHECK(out[2] == 8 && !acc_is_present(out, sizeof out));
  CHECK_EQ(next_ticket(), 40);
}
