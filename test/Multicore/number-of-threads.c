// RUN: %cc -acc=multicore %s -o %t && %t | FileCheck %s -DCORES=5
// RUN: env ACC_NUM_CORES=3 %t | FileCheck %s -DCORES=3
// RUN: env ACC_NUM_CORES=many OMP_NUM_THREADS=2 %t 2>&1 | FileCheck %s -DCORES=2 --check-prefixes=BAD,CHECK
// RUN: env ACC_DEVICE_TYPE=host %t | FileCheck %s -DCORES=5
// RUN: %cc -acc=host,multicore %s -o %t.both && env ACC_DEVICE_TYPE=multicore %t.both | FileCheck %s -DCORES=5
// RUN: env ACC_DEVICE_TYPE=host %t.both | FileCheck %s --check-prefix=SERIAL
#include "Inputs/threads.h"
#include "check.h"
#include <openacc.h>

#ifdef _OPENMP
#error "the program did not ask for OpenMP"
#endif

static int threads(int condition) {
#pragma acc parallel loop if (condition)
  for (int i = 0; i < 100; i++)
    note_thread();
  return take_thread_count();
}

int main(void) {
  // BAD: warning: ignoring ACC_NUM_CORES=many
  // CHECK: gangs: [[CORES]]
  // SERIAL: gangs: 1
  printf("gangs: %d\n", threads(1));
  CHECK_EQ(threads(0), 1);
  CHECK_EQ(acc_get_device_type(), acc_device_host);

#pragma acc parallel loop device_type(multicore) num_gangs(1) device_type(nvidia) num_gangs(64)
  for (int i = 0; i < 100; i++)
    note_thread();
  CHECK_EQ(take_thread_count(), 1);

#pragma omp parallel num_threads(4)
  note_thread();
  _Pragma("omp parallel num_threads(4)") note_thread();
  CHECK_EQ(take_thread_count(), 1);

  acc_set_num_cores(4);
  // CHECK: chosen: 4
  printf("chosen: %d\n", threads(1));
}
