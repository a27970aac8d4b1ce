// Each block counts in shared memory and adds its bins to the result once.
#include "device.cuh"

enum { N = 1 << 28, BINS = 256, BLOCKS = 1056 };
static float *samples;
static int *counts;

__global__ void count(const float4 *__restrict__ x, int *__restrict__ bins) {
  __shared__ int own[BINS];
  own[threadIdx.x] = 0;
  __syncthreads();
  auto add = [&](float sample) { atomicAdd(&own[int((sample - 0.5f) * (BINS - 1))], 1); };
  for (int i = blockIdx.x * BINS + threadIdx.x; i < N / 4; i += BLOCKS * BINS) {
    float4 p = x[i];
    add(p.x), add(p.y), add(p.z), add(p.w);
  }
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

static void step() {
  count<<<BLOCKS, BINS>>>((float4 *)samples, counts);
  finish();
}

int main() {
  samples = upload(new_floats(N, 1), N), counts = device_array<int>(BINS);
  double us = time_us(step, 1);
  report("histogram", us, sum_ints(download(counts, BINS), BINS));
}
