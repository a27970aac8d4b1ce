// Members that a loop walks between two loaded bounds get the range of those bounds.
// RUN: %check-run %s
#include "check.h"
#include <string.h>

enum { N = 50 };

struct Matrix {
  int n, *row, *column;
  double *value;
};

static void multiply(const struct Matrix *a, const double *x, double *y) {
#pragma acc parallel loop copyin(x[0:N])
  for (int i = 0; i < a->n; i++) {
    double sum = 0;
    for (int k = a->row[i]; k < a->row[i + 1]; k++)
      sum += a->value[k] * x[a->column[k]];
    y[i] = sum;
  }
}

static void compressed_rows(void) {
  int row[N + 1] = {0}, column[3 * N];
  double value[3 * N], x[N], y[N];
  for (int i = 0; i < N; i++) {
    x[i] = i;
    row[i + 1] = row[i] + i % 4;
    for (int k = row[i]; k < row[i + 1]; k++) {
      column[k] = i;
      value[k] = 2;
    }
  }
  const struct Matrix a = {N, row, column, value};
  multiply(&a, x, y);
  for (int i = 0; i < N; i++)
    CHECK_EQ(y[i], 2 * i * (i % 4));

  // The device has the only true bounds.
#pragma acc data copyin(row)
  {
    memset(row, 0, sizeof row);
    y[N - 1] = 0;
    multiply(&a, x, y);
  }
  CHECK_EQ(y[N - 1], 2 * (N - 1));
}

struct Bins {
  struct Bin {
    double weight;
    short first;
    unsigned char count;
  } *bin;
  int *item;
};

// The ranges are in no order, lie in records, and begin before the pointer.
static void ranges_in_records(void) {
  struct Bin bin[] = {{1e9, 7, 3}, {-1e9, -4, 2}, {0, 2, 0}, {0, 0, 5}};
  int item[24] = {0};
  struct Bins all = {bin, item + 4};
#pragma acc parallel loop
  for (int b = 0; b < 4; b++)
    for (int k = 0; k < all.bin[b].count; k++)
      all.item[all.bin[b].first + k] = b + 1;
  CHECK(item[0] == 2 && item[2] == 0 && item[8] == 4 && item[13] == 1 && item[14] == 0);
}

static void unsigned_bounds(void) {
  size_t start[] = {0, 2, 2, 5};
  int value[6] = {0};
  const struct {
    size_t *start;
    int *value;
  } all = {start, value};
#pragma acc parallel loop
  for (int i = 0; i < 3; i++)
    for (size_t k = all.start[i]; k < all.start[i + 1]; k++)
      all.value[k] = i + 1;
  CHECK(value[1] == 1 && value[4] == 3 && value[5] == 0);
}

int main(void) {
  unsigned_bounds();
  compressed_rows();
  ranges_in_records();
}
