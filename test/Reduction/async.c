// Reductions in flight on several queues keep apart, into present and absent variables alike.
// RUN: %check-run %s
#include "check.h"

enum { QUEUES = 4, N = 2000 };

static void queue_sum(long *result, int queue) {
#pragma acc parallel loop reduction(+:result[0:1]) async(queue)
  for (int i = 0; i < N; i++)
    result[0] += queue;
}

int main(void) {
  long sums[QUEUES] = {0}, absent = 5, present = 7;
#pragma acc data copy(sums, present)
  {
    for (int round = 0; round < 3; round++)
      for (int queue = 0; queue < QUEUES; queue++)
        queue_sum(&sums[queue], queue);
#pragma acc parallel loop reduction(+:absent) async(1)
    for (int i = 0; i < N; i++)
      absent += 2;
#pragma acc serial present(present) async(2)
    present *= 10;
#pragma acc parallel loop reduction(+:present) async(2)
    for (int i = 0; i < N; i++) present += 3;
#pragma acc wait
  }
  CHECK_EQ(absent, 5 + 2 * N);
  CHECK_EQ(present, 70 + 3 * N);
  for (int queue = 0; queue < QUEUES; queue++)
    CHECK_EQ(sums[queue], 3 * N * queue);
}
