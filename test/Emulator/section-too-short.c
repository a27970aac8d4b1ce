// RUN: %cc -acc=emulate %s -o %t && not %t 2>&1 | FileCheck %s
#include <stdlib.h>

static void clear(double *element) {
  // CHECK: section-too-short.c:[[@LINE+1]]: kernel main_{{[0-9]+}}_gpu writes 8 bytes
  *element = 0;
}

int main(void) {
  double *a = malloc(101 * sizeof *a);
#pragma acc parallel loop copyout(a[0:100])
  for (int i = 0; i <= 100; ++i)
    clear(a + i);
}
