// Sections of T ** and T *[N] map the pointers and each row, and leave the host's pointers alone.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

enum { ROWS = 6, C = 30 };

int main(void) {
  int *table[ROWS], *saved[ROWS], **rows = table;
  for (int r = 0; r < ROWS; r++)
    saved[r] = table[r] = calloc(C, sizeof(int));
#pragma acc parallel loop collapse(2) copy(rows[1:4][10:15])
  for (int r = 1; r < 5; r++)
    for (int c = 10; c < 25; c++)
      rows[r][c] += r;

#pragma acc enter data copyin(table[0:ROWS][0:C])
#pragma acc parallel loop present(table[0:ROWS][0:C])
  for (int r = 0; r < ROWS; r++)
    table[r][0] = table[r][24] + 100;
#pragma acc update self(table[2:1][0:1])
  CHECK(table[2][0] == 102 && table[3][0] == 0);
#pragma acc exit data copyout(table[0:ROWS][0:C])

  CHECK(!acc_is_present(table, sizeof table));
  for (int r = 0; r < ROWS; r++) {
    int inside = r >= 1 && r < 5 ? r : 0;
    CHECK(table[r] == saved[r] && !acc_is_present(table[r], sizeof(int)));
    for (int c = 0; c < C; c++)
      CHECK_EQ(table[r][c], c == 0 ? 100 + inside : c >= 10 && c < 25 ? inside : 0);
  }
}
