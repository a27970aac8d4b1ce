// A private copy has the size and the alignment of its original, wherever it is stored.
// RUN: %check-run %s
// RUN: %cc -acc=host %s -o %t && %t
// RUN: %cc -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
// RUN: %cxx -acc=multicore -x c++ -O1 %s -o %t && env ACC_NUM_CORES=3 %t
#include "check.h"
#include <stdint.h>
#include <string.h>

enum { N = 12 };
static float small[5] __attribute__((aligned(256)));
static int large[20001] __attribute__((aligned(1024)));
static char given[3] __attribute__((aligned(128))) = {1, 2, 3};

static long offset_of(const void *object, long alignment) {
  volatile uintptr_t address = (uintptr_t)object;
  return address % alignment;
}

int main(void) {
  long wrong = 0;
#pragma acc parallel loop gang private(small, large) firstprivate(given) reduction(+:wrong)
  for (int j = 0; j < N; j++) {
    memset(large, 1, sizeof large);
    wrong += offset_of(small, 256) + offset_of(&large, 1024) + offset_of(given, 128);
#pragma acc loop vector reduction(+:wrong)
    for (int i = 0; i < N; i++)
      wrong += large[20000 - i] != 0x01010101 || given[2] != 3;
  }
  CHECK_EQ(wrong, 0);
#pragma acc parallel loop gang worker num_gangs(2) private(small) reduction(+:wrong)
  for (int j = 0; j < N; j++) {
#pragma acc loop vector
    for (int i = 0; i < 5; i++)
      small[i] = i;
    wrong += offset_of(small, 256) + (small[4] != 4);
  }
  CHECK_EQ(wrong, 0);
#pragma acc parallel loop gang vector num_gangs(2) vector_length(4) private(small, large) \
    reduction(+:wrong)
  for (int j = 0; j < N; j++)
    wrong += offset_of(small, 256) + offset_of(large, 1024) + (sizeof large != 80004);
  CHECK_EQ(wrong, 0);
  CHECK_EQ(large[0], 0);
}
