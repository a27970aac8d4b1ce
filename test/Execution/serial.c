// `serial` is one gang of one worker with one lane, whatever levels its loops name.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { N = 300 };
  int a[N] = {1}, runs = 0, private_copy = 3, sum = 10;
#pragma acc serial copy(runs)
  {
    runs++, private_copy++;
#pragma acc loop gang worker vector
    for (int i = 1; i < N; i++)
      a[i] = private_copy;
    for (int i = 1; i < N; i++)
      a[i] += a[i - 1];
  }
#pragma acc serial loop gang reduction(+:sum)
  for (int i = 0; i < N; i++)
    sum += a[i];
  CHECK_EQ(runs, 1);
  CHECK_EQ(private_copy, 3);
  CHECK_EQ(a[N - 1], 1 + 4 * (N - 1));
  CHECK_EQ(sum, 10 + N + 2 * N * (N - 1));
}
