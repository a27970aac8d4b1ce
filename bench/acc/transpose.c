/* Transposes 12000x18000 floats: whichever loop the lanes take, one side is strided. */
#include "../harness.h"

enum { ROWS = 12000, COLUMNS = 18000 };
static float *from, *to;

static void transpose(int rows, int columns, float *restrict b, const float *restrict a) {
#pragma acc parallel loop collapse(2) present(a[0:rows * columns], b[0:rows * columns])
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      b[j * rows + i] = a[i * columns + j];
}

static void step(void) { transpose(ROWS, COLUMNS, to, from); }

int main(void) {
  double us;
  from = new_floats(ROWS * COLUMNS, 1), to = new_floats(ROWS * COLUMNS, 2);
#pragma acc data copyin(from[0:ROWS * COLUMNS]) copyout(to[0:ROWS * COLUMNS])
  us = time_us(step, 10);
  report("transpose", us, sum_floats(to, ROWS * COLUMNS));
}
