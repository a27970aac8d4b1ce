// A few lanes share a row; the fastest of 2, 4, 8 and 16 lanes is reported.
#include "../sparse.h"
#include "device.cuh"

static sparse m;
static double *x, *y;

template <int LANES>
__global__ void multiply(sparse m, const double *__restrict__ x, double *__restrict__ y) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x, row = thread / LANES, lane = thread % LANES;
  double sum = 0;
  for (int e = __ldg(m.start + row) + lane, end = __ldg(m.start + row + 1); e < end; e += LANES)
    sum += __ldg(m.value + e) * x[__ldg(m.column + e)];
  for (int o = LANES / 2; o; o /= 2)
    sum += __shfl_down_sync(~0u, sum, o, LANES);
  if (lane == 0)
    y[row] = sum;
}

template <int LANES> void step() {
  multiply<LANES><<<ROWS * LANES / 128, 128>>>(m, x, y);
  finish();
}

int main() {
  sparse host = new_operator();
  m = {upload(host.start, ROWS + 1), upload(host.column, host.entries), host.entries,
       upload(host.value, host.entries)};
  x = upload(new_doubles(ROWS, 2), ROWS), y = device_array<double>(ROWS);
  double us = INFINITY;
  for (auto variant : {step<2>, step<4>, step<8>, step<16>})
    us = fmin(us, time_us(variant, 10));
  report("spmv", us, sum_doubles(download(y, ROWS), ROWS));
}
