// A section that is far too long, or that starts at a wild address, is named rather than copied.
// RUN: %check-fails %s -DCASE=1 2>&1 | FileCheck %s --check-prefix=LONG
// RUN: %check-fails %s -DCASE=2 2>&1 | FileCheck %s --check-prefix=ROW
#include <stdlib.h>

int main(void) {
  double *cells = calloc(10, sizeof *cells);
#if CASE == 1
  // LONG: memory.c:[[@LINE+1]]: error: 'cells[0:100000000]' {{.*}} reaches outside the program's memory
#pragma acc enter data copyin(cells[0:100000000])
#else
  double *rows[2] = {cells, (double *)80};
  // ROW: memory.c:[[@LINE+1]]: error: 'rows[0:2][0:10]' {{.*}} reaches outside the program's memory
#pragma acc enter data copyin(rows[0:2][0:10])
#endif
  free(cells);
}
