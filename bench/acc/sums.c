/* Row sums and column sums of 10000x12000 doubles: one nest, reduced along and across memory. */
#include "../harness.h"

enum { ROWS = 10000, COLUMNS = 12000 };
static double *matrix, by_row[ROWS], by_column[COLUMNS];

static void sum_rows(int rows, int columns, const double *restrict a, double *restrict out) {
#pragma acc parallel loop present(a[0:rows * columns], out[0:rows])
  for (int i = 0; i < rows; i++) {
    double sum = 0;
#pragma acc loop reduction(+:sum)
    for (int j = 0; j < columns; j++)
      sum += a[i * columns + j];
    out[i] = sum;
  }
}

static void sum_columns(int rows, int columns, const double *restrict a, double *restrict out) {
#pragma acc parallel loop present(a[0:rows * columns], out[0:columns])
  for (int j = 0; j < columns; j++) {
    double sum = 0;
#pragma acc loop reduction(+:sum)
    for (int i = 0; i < rows; i++)
      sum += a[i * columns + j];
    out[j] = sum;
  }
}

static void step_rows(void) { sum_rows(ROWS, COLUMNS, matrix, by_row); }
static void step_columns(void) { sum_columns(ROWS, COLUMNS, matrix, by_column); }

int main(void) {
  double rows_us, columns_us;
  matrix = new_doubles(ROWS * COLUMNS, 1);
#pragma acc data copyin(matrix[0:ROWS * COLUMNS]) copyout(by_row, by_column)
  {
    rows_us = time_us(step_rows, 10);
    columns_us = time_us(step_columns, 10);
  }
  report("row-sums", rows_us, sum_doubles(by_row, ROWS));
  report("column-sums", columns_us, sum_doubles(by_column, COLUMNS));
}
