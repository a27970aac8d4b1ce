// With -mp, each host thread drives a device of its own. NOLINTFILE
// REQUIRES: openmp
// RUN: %cc -acc=emulate -mp %s -o %t && env GANGWAY_EMULATOR_DEVICES=2 %t
#include "check.h"
#include <omp.h>
#include <openacc.h>

int main(void) {
  int sums[2] = {0, 0};
#pragma omp parallel num_threads(2)
  {
    int me = omp_get_thread_num(), sum = 0;
    acc_set_device_num(me, acc_device_nvidia);
#pragma acc parallel loop reduction(+:sum)
    for (int i = 1; i <= 100; i++)
      sum += i * (me + 1);
    sums[acc_get_device_num(acc_device_nvidia)] = sum;
  }
  CHECK_EQ(sums[0], 5050);
  CHECK_EQ(sums[1], 10100);
}
