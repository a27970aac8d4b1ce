// Flags and libraries that makefiles for nvc name, and a tentative definition in two files.
// RUN: %cc -acc=emulate -DOTHER -c %s -o %t.o
// RUN: %cc -acc=emulate,routinepar -gpu=tripcount:host,safecache,redundant,nostacklimit \
// RUN:   -gpu=interceptdeallocations -Mkeepasm -I%S/../Inputs %s %t.o -lpgacc -o %t && %t
// RUN: %cc -acc=gpu CUDA_HOME=%cuda-root -DOTHER -c %s -o %t.o 2>&1 | count 0
// RUN: %cc -acc=gpu CUDA_HOME=%t.none -DOTHER -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK: warning: '{{.*}}.none' holds no CUDA toolkit; using
//
// The headers are found without -acc too.
// RUN: %cc -DOTHER -fsyntax-only %s
#include <accel.h>
#include <accelmath.h>
#include <openacc_curand.h>

int counts[2];
#pragma acc declare create(counts)
void count(void);

#ifdef OTHER
void count(void) {
#pragma acc serial
  counts[1] += 5;
}
#else
#include "check.h"

int main(void) {
  count();
#pragma acc update self(counts)
  CHECK_EQ(counts[1], 5);
}
#endif
