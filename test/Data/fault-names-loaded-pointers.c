// After a fault, the message names the pointers that the kernel loaded from memory.
// RUN: %cc -acc=emulate %s -o %t
// RUN: not %t 2>&1 | FileCheck %s
#include <stdlib.h>

int main(void) {
  struct {
    double *cells;
  } grid = {malloc(80)};
#pragma acc parallel loop copy(grid)
  for (int i = 0; i < 10; i++)
    grid.cells[i] = i;
  // CHECK: 'grid.cells'
}
