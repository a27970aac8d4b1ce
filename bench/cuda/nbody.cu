// Bodies staged through shared memory; the same IEEE square root and division.
#include "device.cuh"

enum { N = 131072, T = 256 };
static float *bodies, *forces;

__global__ void attract(const float4 *__restrict__ b, float *__restrict__ f) {
  __shared__ float4 tile[T];
  int i = blockIdx.x * T + threadIdx.x;
  float4 me = b[i];
  float fx = 0, fy = 0, fz = 0;
  for (int base = 0; base < N; base += T) {
    tile[threadIdx.x] = b[base + threadIdx.x];
    __syncthreads();
#pragma unroll 8
    for (int j = 0; j < T; j++) {
      float dx = tile[j].x - me.x, dy = tile[j].y - me.y, dz = tile[j].z - me.z;
      float inverse = 1.0f / sqrtf(dx * dx + dy * dy + dz * dz + 0.01f),
            w = tile[j].w * inverse * inverse * inverse;
      fx += w * dx, fy += w * dy, fz += w * dz;
    }
    __syncthreads();
  }
  f[i] = fx, f[N + i] = fy, f[2 * N + i] = fz;
}

int main() {
  bodies = upload(new_floats(4 * N, 1), 4 * N), forces = device_array<float>(3 * N);
  double us = time_us(
      [] {
        attract<<<N / T, T>>>((float4 *)bodies, forces);
        finish();
      },
      1);
  report("nbody", us, sum_floats(download(forces, 3 * N), 3 * N));
}
