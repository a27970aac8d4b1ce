// A long array is added up in rounds and a short one element by element, whichever the size is.
// RUN: %check-run %s
#include "check.h"

enum { LONG = 1500, N = 600 };
static double sums[LONG + 3];
static int peaks[LONG];

static void add(int length) {
#pragma acc parallel loop reduction(+:sums[3:length]) vector_length(32)
  for (int i = 0; i < N; i++)
    sums[3 + (length - 1 - i % 5)] += 0.5;
}

int main(void) {
  add(LONG);
  add(10);
#pragma acc parallel loop reduction(max:peaks) vector_length(96)
  for (int i = 0; i < N; i++)
    peaks[i % 300 * 5] = i > peaks[i % 300 * 5] ? i : peaks[i % 300 * 5];
  for (int at = 0; at < LONG; at++) {
    CHECK_EQ(sums[3 + at], at >= LONG - 5 || (at >= 5 && at < 10) ? 0.1 * N : 0);
    CHECK_EQ(peaks[at], at % 5 ? 0 : 300 + (int)(at / 5));
  }
}
