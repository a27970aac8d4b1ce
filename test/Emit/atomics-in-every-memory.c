// Atomics work at every width, on global memory, a gang's memory and a thread's own variables.
// RUN: %check-run %s
#include "check.h"
#include <complex.h>

enum { N = 100 };

#pragma acc routine seq
static void bump(int *count, int depth) {
#pragma acc atomic
  *count += 2;
  if (depth)
    bump(count, depth - 1);
}

int main(void) {
  unsigned char bytes[3] = {0};
  short half = 1;
  long wide = 0;
  float single = 0;
  int truncated = 0, tickets[N] = {0}, own[N], next = 0, per_gang[2];
  long double extended = 0;
  double complex sum = 0;
  float complex turn = 1;
#pragma acc parallel loop copy(bytes, half, wide, single, truncated, tickets, own, next, extended, sum, turn)
  for (int i = 0; i < N; ++i) {
#pragma acc atomic
    bytes[i % 3]++;
#pragma acc atomic
    half = 3 - half;
#pragma acc atomic
    wide -= 1u;
#pragma acc atomic
    single += 0.5;
#pragma acc atomic
    truncated += 1.75;
#pragma acc atomic
    extended += i;
#pragma acc atomic
    sum += 1 + 2 * I;
#pragma acc atomic
    turn *= I;
    int ticket, local = 0;
#pragma acc atomic capture
    ticket = next++;
    tickets[ticket]++;
    bump(&local, 1);
    own[i] = local;
  }
#pragma acc parallel loop gang copyout(per_gang)
  for (int g = 0; g < 2; ++g) {
    int count = g;
#pragma acc loop vector
    for (int i = 0; i < N; ++i)
      bump(&count, 0);
    per_gang[g] = count;
  }
  CHECK(bytes[0] == 34 && bytes[1] == 33 && bytes[2] == 33);
  CHECK_EQ(half, 1);
  CHECK_EQ(wide, -N);
  CHECK_EQ(single, N / 2);
  CHECK_EQ(truncated, N);
  CHECK_EQ(extended, N * (N - 1) / 2);
  CHECK(sum == N + 2 * N * I && turn == 1);
  for (int i = 0; i < N; ++i)
    CHECK(tickets[i] == 1 && own[i] == 4);
  CHECK_EQ(per_gang[1], 2 * N + 1);
}
