// A padded tile in shared memory makes both the reads and the writes contiguous.
#include "device.cuh"

enum { ROWS = 12000, COLUMNS = 18000, TILE = 32, STEP = 8 };
static float *from, *to;

__global__ void transpose(float *__restrict__ b, const float *__restrict__ a) {
  __shared__ float tile[TILE][TILE + 1];
  int top = blockIdx.y * TILE, left = blockIdx.x * TILE, x = threadIdx.x;
#pragma unroll
  for (int k = 0; k < TILE; k += STEP) {
    int y = threadIdx.y + k;
    if (top + y < ROWS && left + x < COLUMNS)
      tile[y][x] = a[(top + y) * COLUMNS + left + x];
  }
  __syncthreads();
#pragma unroll
  for (int k = 0; k < TILE; k += STEP) {
    int y = threadIdx.y + k;
    if (left + y < COLUMNS && top + x < ROWS)
      b[(left + y) * ROWS + top + x] = tile[x][y];
  }
}

static void step() {
  transpose<<<dim3(blocks_for(COLUMNS, TILE), blocks_for(ROWS, TILE)), dim3(TILE, STEP)>>>(to,
                                                                                           from);
  finish();
}

int main() {
  from = upload(new_floats(ROWS * COLUMNS, 1), ROWS * COLUMNS),
  to = device_array<float>(ROWS * COLUMNS);
  double us = time_us(step, 10);
  report("transpose", us, sum_floats(download(to, ROWS * COLUMNS), ROWS * COLUMNS));
}
