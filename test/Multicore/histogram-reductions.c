// An array reduction that the device does in shared memory still gives each core its own copy.
// RUN: %cc -acc=multicore -Minfo=accel %s -o %t 2>&1 | FileCheck %s
// RUN: env ACC_NUM_CORES=4 %t
#include "check.h"

enum { N = 2000000, BINS = 4 };

int main(void) {
  long counts[BINS] = {0}, *bare = counts;
  double weights[BINS] = {0}, *section = weights;
  // CHECK-DAG: Generating reduction(+:counts)
  // CHECK-DAG: Generating reduction(+:section[0:BINS])
#pragma acc parallel loop reduction(+:counts, section[0:BINS])
  for (int i = 0; i < N; i++) {
    counts[i % BINS]++;
    section[i % BINS] += 0.5;
  }
#pragma acc parallel reduction(+:counts)
#pragma acc loop gang
  for (int i = 0; i < N; i++)
    counts[i % BINS]++;
  // CHECK-DAG: warning: {{.*}}one thread
#pragma acc parallel loop reduction(+:bare) copy(bare[0:BINS])
  for (int i = 0; i < N; i++)
    bare[i % BINS]++;
  for (int bin = 0; bin < BINS; bin++) {
    CHECK_EQ(counts[bin], 3 * (long)(N / BINS));
    CHECK_EQ(weights[bin], 0.5 * N / BINS);
  }
}
