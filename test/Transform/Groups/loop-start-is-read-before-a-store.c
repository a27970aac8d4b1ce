// Every lane reads `rows` to start the loop, which then makes no trip and so passes no barrier of
// its own. The leader's store must still wait for them.
// RUN: %check-run %s
// RUN: %translate %s -o %t
// RUN: FileCheck %s --strict-whitespace --input-file=%t/loop-start-is-read-before-a-store.cu

#include <assert.h>

// CHECK: = *rows;
// CHECK: {{^}}  __syncthreads();
// CHECK: *rows = 3;
int main(void) {
  int rows = 0, cells[64] = {0};
#pragma acc parallel num_gangs(1) copy(rows, cells)
  {
    cells[0] = 0;
    for (int row = rows; row > 0; row--) {
#pragma acc loop vector
      for (int i = 0; i < 64; i++)
        cells[i] += row;
    }
    rows = 3;
  }
  assert(rows == 3);
  for (int i = 0; i < 64; i++)
    assert(cells[i] == 0);
}
