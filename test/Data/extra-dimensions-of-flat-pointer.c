// A section with more dimensions than its pointer stands for that many elements in a row.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int storage[2 * 3 * 4] = {0}, *cells = storage, rows = 6, columns = 4;
#pragma acc enter data copyin(cells[0:rows * columns])
#pragma acc parallel loop present(cells[:rows][:1000]) copyin(cells[0:2][0:3][0:columns])
  for (int k = 0; k < 24; k++)
    cells[k] = k;
#pragma acc update self(cells[0:rows - 1][0:columns])
  CHECK_EQ(cells[19], 19);
  CHECK_EQ(cells[20], 0);
}
