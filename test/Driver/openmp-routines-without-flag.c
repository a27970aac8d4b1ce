// As with nvc, OpenMP's routines need no -mp, and its directives stay off. NOLINTFILE
// REQUIRES: openmp
// RUN: %cc -acc=host %s -o %t && %t
// RUN: %cc -c %s -o %t.o && %cc %t.o -o %t && %t
#include "check.h"
#include <omp.h>
#include <stdatomic.h>

int main(void) {
  atomic_int threads = 0;
#pragma omp parallel num_threads(2)
  atomic_fetch_add(&threads, omp_get_num_threads());
  CHECK_EQ(atomic_load(&threads), 1);
  CHECK(omp_get_wtick() > 0);
}
