// A reduction on `parallel` reaches the loops inside it, and a vector reduction on a combined
// construct reaches the host.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int sum = 1, most = -1, by_lanes = 2, by_workers = 3, in_order = 4;
#pragma acc parallel reduction(+:sum) reduction(max:most)
  {
#pragma acc loop gang
    for (int i = 0; i < 20; i++)
#pragma acc loop vector
      for (int j = 0; j < 50; j++)
        sum += 2, most = i + j > most ? i + j : most;
  }
#pragma acc parallel loop vector num_gangs(1) reduction(+:by_lanes)
  for (int i = 0; i < 500; i++)
    by_lanes++;
#pragma acc parallel loop worker num_gangs(1) num_workers(4) vector_length(32) reduction(+:by_workers)
  for (int i = 0; i < 500; i++)
    by_workers++;
#pragma acc parallel loop seq num_gangs(1) reduction(+:in_order)
  for (int i = 0; i < 500; i++)
    in_order++;
  CHECK(sum == 2001 && most == 68 && by_lanes == 502 && by_workers == 503 && in_order == 504);
}
