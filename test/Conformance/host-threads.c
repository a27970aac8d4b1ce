// Several host threads share data and launch reductions at once.
// RUN: %check-run %s -pthread
#include "check.h"
#include <pthread.h>

static int table[500];

static void *work(void *argument) {
  long queue = (long)argument;
  for (int round = 0; round < 20; ++round) {
    long sum = queue;
#pragma acc parallel loop copyin(table) reduction(+:sum) async(queue)
    for (int i = 0; i < 500; ++i)
      sum += table[i];
#pragma acc wait(queue)
    CHECK_EQ(sum, queue + 499 * 250);
  }
  return NULL;
}

int main(void) {
  pthread_t threads[4];
  for (int i = 0; i < 500; ++i)
    table[i] = i;
#pragma acc data copyin(table)
  {
    for (long t = 0; t < 4; ++t)
      pthread_create(&threads[t], NULL, work, (void *)t);
    for (int t = 0; t < 4; ++t)
      pthread_join(threads[t], NULL);
  }
}
