// The few bytes that the runtime copies by itself are named too, if the program does not have them.
// RUN: %check-fails %s -DCASE=1 2>&1 | FileCheck %s --check-prefix=DETACH
// RUN: %check-fails %s -DCASE=2 2>&1 | FileCheck %s --check-prefix=RESULT
// RUN: %check-fails %s -DCASE=3 2>&1 | FileCheck %s --check-prefix=ROUTINE
#include <openacc.h>
#include <sys/mman.h>

struct Field {
  int *cells;
};

// It has a page to itself.
__attribute__((section("own_page"), aligned(4096))) int sum;
__attribute__((section("own_page"), aligned(4096))) int after_sum;

int main(void) {
  int cells[8] = {0};
  struct Field *field = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  field->cells = cells;
#if CASE == 1
#pragma acc enter data copyin(field[0:1])
  // DETACH: memory.c:[[@LINE+1]]: error: '(a pointer to detach)' {{.*}} outside the program's memory
#pragma acc data copy(field->cells[0:8])
  mprotect(field, 4096, PROT_NONE);
#elif CASE == 2
  mprotect(&sum, sizeof sum, PROT_READ);
  // RESULT: memory.c:[[@LINE+1]]: error: 'sum' {{.*}} read-only memory
#pragma acc parallel loop reduction(+ : sum)
  for (int i = 0; i < 8; i++)
    sum += i;
#else
  // ROUTINE: acc_memcpy_to_device: error: 'data_host_src' {{.*}} outside the program's memory
  acc_memcpy_to_device(acc_malloc(8), (void *)80, 8);
#endif
}
