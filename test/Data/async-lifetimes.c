// Memory that an asynchronous region maps is not reused or copied back before its work is done.
// RUN: %check-run %s
#include "check.h"

enum { N = 3000, QUEUES = 3 };
static int in[QUEUES][N], out[QUEUES][N], other[N];

int main(void) {
  for (int q = 0; q < QUEUES; q++) {
    for (int i = 0; i < N; i++)
      in[q][i] = q + i;
#pragma acc data copyin(in[q:1]) async(q)
    {
#pragma acc parallel loop copyout(out[q:1]) async(q)
      for (int i = 0; i < N; i++)
        out[q][i] = 2 * in[q][i];
    }
#pragma acc parallel loop copyout(other)
    for (int i = 0; i < N; i++)
      other[i] = -1;
  }
#pragma acc wait
  for (int q = 0; q < QUEUES; q++)
    for (int i = 0; i < N; i++)
      CHECK_EQ(out[q][i], 2 * (q + i));
}
