// cudaMemcpy from malloc memory into device buffers allocated once.
#include "device.cuh"

static size_t n;
static float *x, *y, *dx, *dy;
static double total;
constexpr int BLOCKS = 1056;
static Reduction<1> *sum;

__global__ void increment_kernel(float *y, size_t n) {
  size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (i < n)
    y[i] += 1;
}

__global__ void saxpy_kernel(const float *__restrict__ x, float *__restrict__ y, size_t n) {
  size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (i < n)
    y[i] += 0.5f * x[i];
}

__global__ void reduce_kernel(const float *x, size_t n, Reduction<1> r) {
  double v[1] = {};
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    v[0] += x[i];
  r.combine(v, Add());
}

static void copy(float *to, const float *from) { CHECK(cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyDefault)); }

static void increment() {
  copy(dy, y);
  increment_kernel<<<(n + 255) / 256, 256>>>(dy, n);
  copy(y, dy);
}

static void saxpy() {
  copy(dx, x);
  copy(dy, y);
  saxpy_kernel<<<(n + 255) / 256, 256>>>(dx, dy, n);
  copy(y, dy);
}

static void reduce() {
  copy(dx, x);
  reduce_kernel<<<min(size_t(BLOCKS), (n + 255) / 256), 256>>>(dx, n, sum->next());
  total = sum->await()[0];
}

int main() {
  sum = new Reduction<1>(BLOCKS);
  for (size_t kib : {64, 1024, 8192, 32768, 65536, 131072, 1048576}) {
    char name[40];
    int calls = kib <= 8192 ? 20 : 1;
    n = kib * 1024 / sizeof(float);
    x = new_floats(n, 1), y = new_floats(n, 2);
    dx = device_array<float>(n), dy = device_array<float>(n);
    double us = time_us(increment, calls);
    snprintf(name, sizeof name, "increment-%zuK", kib);
    report(name, us, sum_floats(y, n));
    us = time_us(saxpy, calls);
    snprintf(name, sizeof name, "saxpy-%zuK", kib);
    report(name, us, sum_floats(y, n));
    us = time_us(reduce, calls);
    snprintf(name, sizeof name, "reduce-%zuK", kib);
    report(name, us, total);
    free(x), free(y);
    CHECK(cudaFree(dx));
    CHECK(cudaFree(dy));
  }
}
