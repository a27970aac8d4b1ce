// Each thread walks down a column strip and keeps the rows above and below in registers.
#include "device.cuh"

enum { N = 8192, ROWS = 32 };
static double *from, *to, change;
static Reduction<1> *largest;

__global__ void relax(double *__restrict__ next, const double *__restrict__ a, Reduction<1> r) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, first = 1 + blockIdx.y * ROWS,
      end = min(first + ROWS, N - 1);
  double v[1] = {};
  if (i >= 1 && i < N - 1) {
    double above = a[(first - 1) * N + i], here = a[first * N + i];
#pragma unroll 4
    for (int j = first; j < end; j++) {
      double below = a[(j + 1) * N + i],
             value = 0.25 * (a[j * N + i + 1] + a[j * N + i - 1] + above + below);
      next[j * N + i] = value;
      v[0] = fmax(v[0], fabs(value - here));
      above = here, here = below;
    }
  }
  r.combine(v, Max());
}

static void step() {
  relax<<<dim3(N / 256, N / ROWS), 256>>>(to, from, largest->next());
  change = largest->await()[0];
}

int main() {
  from = upload(new_doubles(N * N, 1), N * N), to = upload(new_doubles(N * N, 2), N * N);
  largest = new Reduction<1>(N / 256 * N / ROWS);
  double us = time_us(step, 10);
  report("laplace", us, change * sum_doubles(download(to, N * N), N * N));
}
