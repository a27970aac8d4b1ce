// Threads map one shared array and reduce at the same time, each on a queue of its own.
// RUN: %check-run %s -pthread
#include "check.h"
#include <openacc.h>
#include <pthread.h>

enum { THREADS = 6, N = 600, ROUNDS = 10 };
static int shared[N];

static void *work(void *argument) {
  int id = *(int *)argument, own[N];
  for (int round = 0; round < ROUNDS; round++) {
    long sum = 0;
#pragma acc data copyin(shared) create(own)
    {
#pragma acc parallel loop async(id)
      for (int i = 0; i < N; i++)
        own[i] = shared[i] + id + round;
#pragma acc parallel loop reduction(+:sum) wait(id)
      for (int i = 0; i < N; i++)
        sum += own[i];
    }
    CHECK_EQ(sum, N * (N - 1) / 2 + N * (id + round));
  }
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  int ids[THREADS];
  for (int i = 0; i < N; i++)
    shared[i] = i;
  for (int t = 0; t < THREADS; t++) {
    ids[t] = t;
    CHECK_EQ(pthread_create(&threads[t], NULL, work, &ids[t]), 0);
  }
  for (int t = 0; t < THREADS; t++)
    pthread_join(threads[t], NULL);
  CHECK(!acc_is_present(shared, sizeof shared));
}
