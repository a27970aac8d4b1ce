// 16-byte accesses throughout.
#include "device.cuh"

constexpr size_t N = size_t(1) << 27;
constexpr int BLOCKS = 1056;
static double *a, *b, *c, product;
static float *x, *y;
static Reduction<1> *sum;

__global__ void triad(double2 *__restrict__ a, const double2 *__restrict__ b,
                      const double2 *__restrict__ c) {
  size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  double2 p = b[i], q = c[i];
  a[i] = {p.x + 0.4 * q.x, p.y + 0.4 * q.y};
}

__global__ void dot(const double2 *__restrict__ a, const double2 *__restrict__ b, Reduction<1> r) {
  double v[1] = {};
#pragma unroll 4
  for (unsigned i = blockIdx.x * 256 + threadIdx.x; i < N / 2; i += BLOCKS * 256) {
    double2 p = a[i], q = b[i];
    v[0] += p.x * q.x + p.y * q.y;
  }
  r.combine(v, Add());
}

__global__ void scale(float4 *__restrict__ y, const float4 *__restrict__ x) {
  size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  float4 p = x[i];
  y[i] = {0.4f * p.x, 0.4f * p.y, 0.4f * p.z, 0.4f * p.w};
}

int main() {
  a = device_array<double>(N), b = upload(new_doubles(N, 2), N), c = upload(new_doubles(N, 3), N);
  x = upload(new_floats(2 * N, 4), 2 * N), y = device_array<float>(2 * N);
  sum = new Reduction<1>(BLOCKS);
  double us = time_us(
      [] {
        triad<<<N / 512, 256>>>((double2 *)a, (double2 *)b, (double2 *)c);
        finish();
      },
      10);
  report("triad", us, sum_doubles(download(a, N), N));
  us = time_us(
      [] {
        dot<<<BLOCKS, 256>>>((double2 *)b, (double2 *)c, sum->next());
        product = sum->await()[0];
      },
      10);
  report("dot", us, product);
  us = time_us(
      [] {
        scale<<<N / 512, 256>>>((float4 *)y, (float4 *)x);
        finish();
      },
      10);
  report("scale-float", us, sum_floats(download(y, 2 * N), 2 * N));
}
