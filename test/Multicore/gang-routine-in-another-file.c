// If the routine's file was built for one thread, each gang would run all of its loop.
// RUN: %cc -acc=multicore -DROUTINE -c %s -o %t.cores.o
// RUN: %cc -acc=host -DROUTINE -c %s -o %t.one.o
// RUN: %cc -acc=multicore %s %t.cores.o -o %t && %t | FileCheck %s -DTHREADS=5
// RUN: %cc -acc=multicore %s %t.one.o -o %t && %t | FileCheck %s -DTHREADS=1
#pragma acc routine gang
void increment(int *values, int n);

#ifdef ROUTINE
void increment(int *values, int n) {
#pragma acc loop gang
  for (int i = 0; i < n; i++)
    values[i]++;
}
#else
#include "Inputs/threads.h"
#include "check.h"

int main(void) {
  int values[100] = {0};
#pragma acc parallel
  {
    note_thread();
    increment(values, 100);
  }
  for (int i = 0; i < 100; i++)
    CHECK_EQ(values[i], 1);
  printf("%d threads\n", take_thread_count()); // CHECK: [[THREADS]] threads
}
#endif
