// Each use of data that must be present and is not stops the program at its directive.
// RUN: %check-fails %s -DCASE=1 2>&1 | FileCheck %s --check-prefix=UPDATE
// RUN: %check-fails %s -DCASE=2 2>&1 | FileCheck %s --check-prefix=LARGER
// RUN: %check-fails %s -DCASE=3 2>&1 | FileCheck %s --check-prefix=DEVICE

int main(void) {
  int *samples = __builtin_malloc(80 * sizeof *samples);
#if CASE == 1
  // UPDATE-DAG: absent-data-is-an-error.c:[[@LINE+2]]
  // UPDATE-DAG: samples
#pragma acc update self(samples[0:80])
#elif CASE == 2
#pragma acc enter data create(samples[0:40])
  // LARGER-DAG: absent-data-is-an-error.c:[[@LINE+2]]
  // LARGER-DAG: samples[0:41]
#pragma acc enter data copyin(samples[0:41])
#else
  // DEVICE-DAG: absent-data-is-an-error.c:[[@LINE+2]]
  // DEVICE-DAG: samples
#pragma acc host_data use_device(samples)
  samples++;
#endif
}
