// A region sees the thread-local variables of the thread that met it, as it does on a device.
// RUN: %cc -acc=multicore %s -o %t 2>&1 | FileCheck %s
// RUN: env ACC_NUM_CORES=4 %t
#include "check.h"

enum { N = 64 };
static _Thread_local int cells[N];

int main(void) {
  // CHECK: [[@LINE+1]]:{{.*}} warning: {{.*}} it names the thread-local variable 'cells'
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    cells[i] = i;
  CHECK_EQ(cells[N - 1], N - 1);
}
