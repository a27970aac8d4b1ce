// The object says that it needs the managed heap, so the link command need not. NOLINTFILE
// RUN: %cc -acc=emulate -gpu=managed -c %s -o %t.o && %cc %t.o -o %t && %t
#include "check.h"

int main(void) {
  int **rows = malloc(sizeof *rows);
  rows[0] = calloc(4, sizeof **rows);
#pragma acc serial deviceptr(rows)
  rows[0][3] = 7;
  CHECK_EQ(rows[0][3], 7);
}
