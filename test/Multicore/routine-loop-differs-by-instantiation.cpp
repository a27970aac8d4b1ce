// One text serves an instantiation in which gangs share the loop, and one in which each runs it all.
// RUN: %cxx -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
#include "check.h"

enum { N = 300 };

#pragma acc routine gang
template <int Back> void count_up(int *a) {
#pragma acc loop gang auto
  for (int i = 1; i < N; i++)
    a[i] = a[i - Back] + 1;
}

int main() {
  int shared[N] = {}, least = N;
#pragma acc parallel num_gangs(3) copy(shared)
  count_up<0>(shared);
#pragma acc parallel num_gangs(3) reduction(min:least)
  {
    int own[N] = {};
    count_up<1>(own);
    least = own[N - 1] < least ? own[N - 1] : least;
  }
  for (int i = 1; i < N; i++)
    CHECK_EQ(shared[i], 1);
  CHECK_EQ(least, N - 1);
}
