// A column of the stencil in registers, a tile for the transposition, stores that are contiguous
// across a warp, and one kernel for all planes.
#include "device.cuh"

enum { EDGE = 256, CELLS = EDGE * EDGE * EDGE, SIDE = 4096, REACH = 4, PLANES = 100 };
enum { INNER = EDGE - 2 * REACH, DEPTH = 31, TILE = 32, STEP = 8, AHEAD = 9 };
static double *a, *b;

__global__ void wide_stencil(const double *__restrict__ u, double *__restrict__ v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y + REACH;
  if (i < REACH || i >= EDGE - REACH)
    return;
  int at = ((blockIdx.z * DEPTH + REACH) * EDGE + j) * EDGE + i;
  double column[2 * REACH + 1];
  for (int r = 1; r <= 2 * REACH; r++)
    column[r] = u[at + (r - REACH - 1) * EDGE * EDGE];
  for (int k = 0; k < DEPTH; k++, at += EDGE * EDGE) {
    for (int r = 0; r < 2 * REACH; r++)
      column[r] = column[r + 1];
    column[2 * REACH] = u[at + REACH * EDGE * EDGE];
    double sum = 3 * column[REACH];
    for (int r = 1; r <= REACH; r++)
      sum += (u[at + r] + u[at - r] + u[at + r * EDGE] + u[at - r * EDGE] + column[REACH + r] +
              column[REACH - r]) *
             (1.0 / r);
    v[at] = sum;
  }
}

__global__ void transpose_and_update(double *__restrict__ from, double *__restrict__ to) {
  __shared__ double tile[TILE][TILE + 1];
  int top = blockIdx.y * TILE, left = blockIdx.x * TILE, x = threadIdx.x;
  double mine[TILE / STEP], old[TILE / STEP];
  for (int k = 0, y = threadIdx.y; k < TILE / STEP; k++, y += STEP)
    mine[k] = from[(top + y) * SIDE + left + x], old[k] = to[(left + y) * SIDE + top + x];
  for (int k = 0, y = threadIdx.y; k < TILE / STEP; k++, y += STEP)
    tile[y][x] = mine[k], from[(top + y) * SIDE + left + x] = mine[k] + 1;
  __syncthreads();
  for (int k = 0, y = threadIdx.y; k < TILE / STEP; k++, y += STEP)
    to[(left + y) * SIDE + top + x] = old[k] + tile[x][y];
}

__global__ void write_records(const double *__restrict__ x, double2 *__restrict__ halves) {
  int half = blockIdx.x * blockDim.x + threadIdx.x;
  double own = x[half / 2];
  halves[half] = half % 2 ? double2{own * 2, own * own} : double2{own, own + 1};
}

__global__ void substitute_back(const double *__restrict__ c, double *__restrict__ x) {
  constexpr int PLANE = PLANES * PLANES;
  int line = blockIdx.x * blockDim.x + threadIdx.x;
  if (line >= PLANE)
    return;
  double last = x[(PLANES - 1) * PLANE + line];
  for (int at = (PLANES - 2) * PLANE + line; at >= 0; at -= AHEAD * PLANE) {
    double own_c[AHEAD], own_x[AHEAD];
    for (int k = 0; k < AHEAD; k++)
      own_c[k] = c[at - k * PLANE], own_x[k] = x[at - k * PLANE];
    for (int k = 0; k < AHEAD; k++)
      x[at - k * PLANE] = last = own_x[k] - 0.01 * own_c[k] * last;
  }
}

static void stencil() {
  wide_stencil<<<dim3(EDGE / TILE, INNER / STEP, INNER / DEPTH), dim3(TILE, STEP)>>>(a, b);
  finish();
}

static void transposition() {
  transpose_and_update<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, STEP)>>>(a, b);
  finish();
}

static void records() {
  write_records<<<CELLS / 2 / 256, 256>>>(a, (double2 *)b);
  finish();
}

static void planes() {
  substitute_back<<<blocks_for(PLANES * PLANES, 64), 64>>>(a, b);
  finish();
}

static void measure(const char *name, void (*step)()) {
  a = upload(new_doubles(CELLS, 1), CELLS), b = upload(new_doubles(CELLS, 2), CELLS);
  double us = time_us(step, 10);
  report(name, us, sum_doubles(download(b, CELLS), CELLS));
}

int main() {
  measure("wide-stencil", stencil);
  measure("transpose-update", transposition);
  measure("record-writes", records);
  measure("plane-by-plane", planes);
}
