// Each thread walks up a short column and keeps the planes below and above in registers.
#include "device.cuh"

enum { NI = 500, NJ = 480, NK = 400, PLANE = NI * NJ, CELLS = PLANE * NK, DEPTH = 16 };
static double *from, *to;

__global__ void diffuse(double *__restrict__ v, const double *__restrict__ u) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, j = 1 + blockIdx.y * blockDim.y + threadIdx.y;
  if (i < 1 || i >= NI - 1 || j >= NJ - 1)
    return;
  int first = 1 + blockIdx.z * DEPTH, end = min(first + DEPTH, NK - 1);
  int at = first * PLANE + j * NI + i;
  double below = u[at - PLANE], here = u[at];
#pragma unroll 4
  for (int k = first; k < end; k++, at += PLANE) {
    double above = u[at + PLANE];
    v[at] = 0.4 * here + 0.1 * (u[at - 1] + u[at + 1] + u[at - NI] + u[at + NI] + below + above);
    below = here, here = above;
  }
}

static void step() {
  dim3 grid(blocks_for(NI, 64), blocks_for(NJ - 2, 4), blocks_for(NK - 2, DEPTH));
  diffuse<<<grid, dim3(64, 4)>>>(to, from);
  finish();
}

int main() {
  from = upload(new_doubles(CELLS, 1), CELLS), to = upload(new_doubles(CELLS, 2), CELLS);
  double us = time_us(step, 10);
  report("heat", us, sum_doubles(download(to, CELLS), CELLS));
}
