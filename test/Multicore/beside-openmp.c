// One host thread for each device; with no device, each thread runs its own regions.
// RUN: %cc -acc=emulate,multicore -mp %s -o %t && env GANGWAY_EMULATOR_DEVICES=2 %t 2
// RUN: env ACC_DEVICE_TYPE=multicore %t 1
#include "check.h"
#include <omp.h>
#include <openacc.h>
#include <stdlib.h>

static long fill(int *part, int n, int value) {
  long sum = 0;
#pragma acc parallel loop copyout(part[0 : n]) reduction(+ : sum)
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++) {
    part[i] = value;
    sum += value;
  }
  return sum;
}

int main(int argc, char **argv) {
  static int values[2][1000];
  long sums[2];
  const acc_device_t type = acc_get_device_type();
  const int devices = acc_get_num_devices(type);
  // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
  CHECK(argc == 2 && devices == atoi(argv[1]));
#pragma omp parallel num_threads(2)
  {
    const int thread = omp_get_thread_num();
    acc_set_device_num(thread % devices, type);
    sums[thread] = fill(values[thread], 1000, thread + 1);
    CHECK_EQ(acc_get_device_num(type), thread % devices);
  }
  CHECK(sums[0] == 1000 && sums[1] == 2000 && values[1][999] == 2);
  CHECK_EQ(fill(values[0], 1000, 3), 3000);
}
