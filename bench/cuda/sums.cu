// A block takes one row, or a strip of columns whose rows its threads share out.
#include "device.cuh"

enum { ROWS = 10000, COLUMNS = 12000, STRIP = 16, SLICES = 16 };
static_assert(COLUMNS % STRIP == 0);
static double *matrix, *by_row, *by_column;

__global__ void sum_rows(const double2 *__restrict__ a, double *__restrict__ out) {
  const double2 *row = a + blockIdx.x * (COLUMNS / 2);
  double v[1] = {};
#pragma unroll 4
  for (int j = threadIdx.x; j < COLUMNS / 2; j += 256)
    v[0] += row[j].x + row[j].y;
  Reduction<1>::across_block(v, Add());
  if (threadIdx.x == 0)
    out[blockIdx.x] = v[0];
}

__global__ void sum_columns(const double *__restrict__ a, double *__restrict__ out) {
  __shared__ double partial[SLICES][STRIP];
  int j = blockIdx.x * STRIP + threadIdx.x;
  double sum = 0;
#pragma unroll 8
  for (int i = threadIdx.y; i < ROWS; i += SLICES)
    sum += a[i * COLUMNS + j];
  partial[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.y != 0)
    return;
  for (int slice = 1; slice < SLICES; slice++)
    sum += partial[slice][threadIdx.x];
  out[j] = sum;
}

static void step_rows() {
  sum_rows<<<ROWS, 256>>>((double2 *)matrix, by_row);
  finish();
}

static void step_columns() {
  sum_columns<<<COLUMNS / STRIP, dim3(STRIP, SLICES)>>>(matrix, by_column);
  finish();
}

int main() {
  matrix = upload(new_doubles(ROWS * COLUMNS, 1), ROWS * COLUMNS);
  by_row = device_array<double>(ROWS), by_column = device_array<double>(COLUMNS);
  double us = time_us(step_rows, 10);
  report("row-sums", us, sum_doubles(download(by_row, ROWS), ROWS));
  us = time_us(step_columns, 10);
  report("column-sums", us, sum_doubles(download(by_column, COLUMNS), COLUMNS));
}
