// RUN: env PCAST_COMPARE=stop,summary %check-run %s -gpu=autocompare 2>&1 | FileCheck %s --implicit-check-not=printed
// CHECK: printed once
#include "check.h"
#include <math.h>
#include <openacc.h>

enum { N = 20000 };
static int scale = 3;
#pragma acc declare create(scale)

#pragma acc routine seq
static int scaled(int value) { return scale * value; }

static void stale_copies(void) {
  int values[8] = {1}, *row = values, **rows = &row;
#pragma acc update device(scale)
#pragma acc data copy(rows[0 : 1][0 : 8])
  {
    values[0] = scale = -1;
    for (int round = 0; round < 2; round++) {
#pragma acc parallel loop async
      for (int i = 0; i < 8; i++)
        rows[0][i] = scaled(rows[0][i]);
    }
#pragma acc wait
    CHECK(values[0] == -1 && scale == -1);
  }
  CHECK_EQ(values[0], 9);
}

static void sums_that_cancel(void) {
  float sum = 0;
  int count = 5;
#pragma acc parallel loop reduction(+ : sum, count)
  for (int i = 0; i < N; i++) {
    sum += 1000 * sinf(i * (float)(2 * M_PI / N));
    count++;
  }
  CHECK(fabsf(sum) < 100 && count == N + 5);

  int gangs = 0;
#pragma acc parallel num_gangs(6) reduction(+ : gangs)
  gangs++;
  CHECK_EQ(gangs, 6);
}

static void excused(void) {
  int next = 0, order[64], *own = acc_malloc(sizeof *own);
  // CHECK: .c:[[@LINE+1]]: note: autocompare: this region is not compared, because its results depend on the order of atomic constructs
#pragma acc parallel loop copy(next)
  for (int i = 0; i < 64; i++) {
#pragma acc atomic capture
    order[i] = next++;
  }
  // CHECK: .c:[[@LINE+1]]: note: autocompare: this region is not compared, because 'own' points to memory that has no separate copies on host and device
#pragma acc serial deviceptr(own)
  *own = 1;
  acc_free(own);
}

int main(void) {
#pragma acc serial
  printf("printed once\n");
  fflush(stdout);
  stale_copies();
  sums_that_cancel();
  excused();
}
// CHECK: autocompare: 5 runs of regions were compared, and 0 differed; 2 could not be compared
