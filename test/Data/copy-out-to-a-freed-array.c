// The buffers and threads of the first large download could take the place of the freed array.
// RUN: %check-fails %s 2>&1 | FileCheck %s
#include <stdlib.h>

int main(void) {
  const int n = 1 << 21;
  double *field = malloc(n * sizeof *field);
#pragma acc enter data create(field[0:n])
  free(field);
  // CHECK: array.c:[[@LINE+1]]: error: 'field[0:n]' {{.*}} or has been freed
#pragma acc exit data copyout(field[0:n])
}
