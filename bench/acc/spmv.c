/* A sparse matrix-vector product: a reduction over about 27 entries inside every row. */
#include "../sparse.h"

static struct sparse m;
static double *x, *y;

static void multiply(int rows, int entries, const int *restrict start, const int *restrict column,
                     const double *restrict value, const double *restrict x, double *restrict y) {
#pragma acc parallel loop present(start[0:rows + 1], column[0:entries], value[0:entries], x[0:rows], y[0:rows])
  for (int row = 0; row < rows; row++) {
    double sum = 0;
#pragma acc loop reduction(+:sum)
    for (int e = start[row]; e < start[row + 1]; e++)
      sum += value[e] * x[column[e]];
    y[row] = sum;
  }
}

static void step(void) { multiply(ROWS, m.entries, m.start, m.column, m.value, x, y); }

int main(void) {
  m = new_operator();
  x = new_doubles(ROWS, 2), y = new_doubles(ROWS, 3);
  int *start = m.start, *column = m.column, entries = m.entries;
  double *value = m.value, us;
#pragma acc data copyin(start[0:ROWS + 1], column[0:entries], value[0:entries], x[0:ROWS]) copyout(y[0:ROWS])
  us = time_us(step, 10);
  report("spmv", us, sum_doubles(y, ROWS));
}
