/* The 27-point operator on a 160^3 grid, in compressed sparse rows. */
#include "harness.h"

enum { SIDE = 160, ROWS = SIDE * SIDE * SIDE };
struct sparse {
  int *start, *column, entries;
  double *value;
};

static inline struct sparse new_operator(void) {
  struct sparse m = {(int *)malloc((ROWS + 1) * sizeof(int)),
                     (int *)malloc((size_t)27 * ROWS * sizeof(int)), 0, NULL};
  for (int row = 0; row < ROWS; row++) {
    m.start[row] = m.entries;
    for (int d = 0; d < 27; d++) {
      unsigned x = row % SIDE + d % 3 - 1, y = row / SIDE % SIDE + d / 3 % 3 - 1,
               z = row / (SIDE * SIDE) + d / 9 - 1;
      if (x < SIDE && y < SIDE && z < SIDE)
        m.column[m.entries++] = (z * SIDE + y) * SIDE + x;
    }
  }
  m.start[ROWS] = m.entries;
  m.value = new_doubles(m.entries, 1);
  return m;
}
