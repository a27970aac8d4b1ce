// Additions to an array go through each gang's own bins, and past them where the array is longer.
// RUN: %check-run %s
// RUN: %translate --dump=plan %s | FileCheck %s --implicit-check-not="in shared memory"
#include "check.h"

enum { N = 30000, LONG = 6000, SHORT = 5 };
static int wide[LONG];

int main(void) {
  double weights[SHORT] = {0};
  long counts[SHORT] = {1, 2, 3, 4, 5};
  int *middle = wide + 100, order[SHORT] = {0}, last = 0;
  // CHECK: Generating sums of middle[:{{[0-9]+}}] in shared memory
  // CHECK: Generating sums of weights[:5] in shared memory
#pragma acc parallel loop copy(middle[-100:LONG], weights)
  for (int i = 0; i < N; i++) {
#pragma acc atomic
    middle[i % LONG - 100]++;
#pragma acc atomic
    weights[i % SHORT] -= 0.5;
  }
  // CHECK: Generating sums of counts[:5] in shared memory
#pragma acc parallel loop reduction(+:counts)
  for (int i = 0; i < N; i++)
    counts[i % SHORT] += 2;
  // A captured value must count what every gang has added.
#pragma acc parallel loop copy(order) reduction(max:last)
  for (int i = 0; i < N; i++) {
    int place;
#pragma acc atomic capture
    place = ++order[i % SHORT];
    last = place > last ? place : last;
  }
  // CHECK: Generating sums of odd[:1] in shared memory
  // CHECK: Generating sums of total[:1] in shared memory
  int odd = 7;
  double *total = weights;
#pragma acc parallel loop copy(odd, total[0:1])
  for (int i = 0; i < N; i++)
    if (i % 2) {
#pragma acc atomic
      odd++;
#pragma acc atomic
      *total += 2;
    }
  CHECK_EQ(odd, 7 + (int)(N / 2));
  weights[0] -= N;
  // CHECK: Generating sums of weights[:5] in shared memory
#pragma acc parallel loop reduction(+:weights)
  for (int i = 0; i < N; i++)
    weights[i % SHORT] += i / SHORT % 2 ? 0.25 : -0.25;
  for (int bin = 0; bin < LONG; bin++)
    CHECK_EQ(wide[bin], (int)(N / LONG));
  for (int bin = 0; bin < SHORT; bin++) {
    CHECK_EQ(weights[bin], -0.5 * N / SHORT);
    CHECK_EQ(counts[bin], bin + 1 + 2.0 * N / SHORT);
  }
  CHECK_EQ(last, (int)(N / SHORT));
}
