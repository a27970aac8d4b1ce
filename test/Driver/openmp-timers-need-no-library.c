// A program that only reads OpenMP's clock runs where there is no OpenMP runtime. NOLINTFILE
// RUN: %cc -acc=host %s -o %t && %t
// RUN: llvm-readelf --needed-libs %t | not grep omp
#include "check.h"
#include <omp.h>
#include <unistd.h>

int main(void) {
  const double start = omp_get_wtime();
  usleep(2000);
  CHECK(omp_get_wtime() - start >= 0.002);
  CHECK(omp_get_wtick() > 0);
}
