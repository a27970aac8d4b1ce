// A thread for each site, a block for each probe, small blocks for the orbits, and one kernel for
// all species, in which a thread takes a pair of cells.
#include "device.cuh"

enum { EDGE = 80, SITES = EDGE * EDGE * EDGE, PROBES = 256, CHARGES = 16384 };
enum { ORBITS = 10000, STEPS = 20000, PROBE_THREADS = 1024, SPECIES = 5 };
static double *in, *out;

__global__ void sites(const double *__restrict__ a, double *__restrict__ b) {
  int at = blockIdx.x * blockDim.x + threadIdx.x;
  double value = a[at], sum = 0;
  for (int term = 0; term < 200; term++)
    sum = sum * 0.5 * value + 1;
  b[at] = sum;
}

__global__ void probe(const double *__restrict__ at, double *__restrict__ field) {
  __shared__ double of_warp[PROBE_THREADS / 32];
  double sum = 0;
  for (int j = threadIdx.x; j < CHARGES; j += PROBE_THREADS) {
    double distance = at[j] - blockIdx.x;
    sum += 1 / sqrt(distance * distance + 0.25);
  }
  for (int offset = 16; offset; offset /= 2)
    sum += __shfl_down_sync(~0u, sum, offset);
  if (threadIdx.x % 32 == 0)
    of_warp[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x >= 32)
    return;
  sum = of_warp[threadIdx.x];
  for (int offset = 16; offset; offset /= 2)
    sum += __shfl_down_sync(~0u, sum, offset);
  if (threadIdx.x == 0)
    field[blockIdx.x] = sum;
}

__global__ void orbits(const double *__restrict__ start, double *__restrict__ end) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= ORBITS)
    return;
  double x = start[i], y = 1, u = 0, v = 0;
  for (int step = 0; step < STEPS; step++) {
    u -= 0.001 * x, v -= 0.001 * y;
    x += 0.001 * u, y += 0.001 * v;
  }
  end[i] = x + y;
}

__global__ void mix(const double2 *__restrict__ a, double2 *__restrict__ b) {
  int at = blockIdx.x * blockDim.x + threadIdx.x;
  double weight = 1.0 / (at / (SITES / SPECIES / 2) + 2);
  double2 pair = a[at];
  b[at] = {weight * pair.x, weight * pair.y + weight * pair.x};
}

static void measure(const char *name, void (*step)(), int results) {
  double us = time_us(step, 20);
  report(name, us, sum_doubles(download(out, results), results));
}

int main() {
  in = upload(new_doubles(SITES, 1), SITES), out = device_array<double>(SITES);
  measure("few-gangs", [] { sites<<<SITES / 256, 256>>>(in, out), finish(); }, SITES);
  measure("other-file", [] { probe<<<PROBES, PROBE_THREADS>>>(in, out), finish(); }, PROBES);
  measure(
      "long-iterations", [] { orbits<<<blocks_for(ORBITS, 32), 32>>>(in, out), finish(); }, ORBITS);
  measure(
      "few-rows", [] { mix<<<SITES / 2 / 256, 256>>>((double2 *)in, (double2 *)out), finish(); },
      SITES);
}
