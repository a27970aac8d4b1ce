// Launches back to back in one stream, with one wait at the end of the sweep.
#include "device.cuh"

enum { N = 300, PIVOTS = 4, LAUNCHES = 3 * PIVOTS * (N - PIVOTS) };
static double *a, *u;

__global__ void rotate(double *m, int p, int q, int along, int across, double c, double s) {
  int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k >= N)
    return;
  double x = m[p * across + k * along], y = m[q * across + k * along];
  m[p * across + k * along] = c * x - s * y;
  m[q * across + k * along] = s * x + c * y;
}

static void sweep() {
  for (int p = 0; p < PIVOTS; p++)
    for (int q = PIVOTS; q < N; q++) {
      rotate<<<3, 128>>>(a, p, q, 1, N, 0.8, 0.6);
      rotate<<<3, 128>>>(a, p, q, N, 1, 0.8, 0.6);
      rotate<<<3, 128>>>(u, p, q, 1, N, 0.8, 0.6);
    }
  finish();
}

int main() {
  for (const char *name : {"rotations", "rotations-async"}) {
    a = upload(new_doubles(N * N, 1), N * N), u = upload(new_doubles(N * N, 2), N * N);
    double us = time_us(sweep, 1);
    report(name, us / LAUNCHES,
           sum_doubles(download(a, N * N), N * N) + sum_doubles(download(u, N * N), N * N));
  }
}
