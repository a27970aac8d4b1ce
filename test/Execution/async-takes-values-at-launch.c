// An asynchronous region takes its firstprivate values when it is queued, and may outlive them.
// RUN: %check-run %s
#include "check.h"

enum { N = 64, ROUNDS = 20 };
static int out[ROUNDS][N];

static void queue_round(int round) {
  int table[3] = {round, 2 * round, 3 * round}, bias = 100 * round;
#pragma acc parallel loop present(out) firstprivate(table) async(round % 3)
  for (int i = 0; i < N; i++)
    out[round][i] = table[i % 3] + bias;
  table[0] = table[1] = table[2] = bias = -1;
}

int main(void) {
#pragma acc data copyout(out)
  {
    for (int round = 0; round < ROUNDS; round++)
      queue_round(round);
#pragma acc wait
  }
  for (int round = 0; round < ROUNDS; round++)
    for (int i = 0; i < N; i++)
      CHECK_EQ(out[round][i], (101 + i % 3) * round);
}
