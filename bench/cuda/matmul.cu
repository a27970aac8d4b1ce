// The classic 32x32 shared-memory tile, one element a thread.
#include "device.cuh"

enum { N = 4096, T = 32 };
static float *a, *b, *c;

__global__ void multiply(const float *__restrict__ a, const float *__restrict__ b,
                         float *__restrict__ c) {
  __shared__ float left[T][T], right[T][T];
  int x = threadIdx.x, y = threadIdx.y, i = blockIdx.y * T + y, j = blockIdx.x * T + x;
  float sum = 0;
  for (int base = 0; base < N; base += T) {
    left[y][x] = a[i * N + base + x], right[y][x] = b[(base + y) * N + j];
    __syncthreads();
    for (int k = 0; k < T; k++)
      sum += left[y][k] * right[k][x];
    __syncthreads();
  }
  c[i * N + j] = sum;
}

int main() {
  a = upload(new_floats(N * N, 1), N * N), b = upload(new_floats(N * N, 2), N * N),
  c = device_array<float>(N * N);
  double us = time_us(
      [] {
        multiply<<<dim3(N / T, N / T), dim3(T, T)>>>(a, b, c);
        finish();
      },
      1);
  report("matmul", us, sum_floats(download(c, N * N), N * N));
}
