// One thread a cell, every field loaded once, scratch allocated once.
#include "../flux.h"
#include "device.cuh"

static double *metrics, *gradients, *primitives, *scratch, *residual;

__global__ void fluxes(const double *__restrict__ mp, const double *__restrict__ gp,
                       const double *__restrict__ qp, double *__restrict__ f) {
  size_t c = blockIdx.x * size_t(blockDim.x) + threadIdx.x;
  if (c >= CELLS)
    return;
  double m[METRICS], q[PRIMITIVES], d[PRIMITIVES][3];
  for (int v = 0; v < METRICS; v++)
    m[v] = mp[v * CELLS + c];
  for (int v = 0; v < PRIMITIVES; v++) {
    q[v] = qp[v * CELLS + c];
    for (int x = 0; x < 3; x++)
      d[v][x] = m[x] * gp[v * CELLS + c] + m[3 + x] * gp[(5 + v) * CELLS + c] +
                m[6 + x] * gp[(10 + v) * CELLS + c];
  }
  double rho = q[0], p = q[4], t = GAS * p / rho;
  double mu = t * sqrt(t) * (1 + SUTHERLAND) / (t + SUTHERLAND) / REYNOLDS;
  double bulk = -2.0 / 3 * (d[1][0] + d[2][1] + d[3][2]), tau[4][3];
  for (int a = 0; a < 3; a++)
    for (int b = 0; b < 3; b++)
      tau[a][b] = mu * (d[1 + a][b] + d[1 + b][a] + (a == b ? bulk : 0));
  for (int x = 0; x < 3; x++)
    tau[3][x] = tau[x][0] * q[1] + tau[x][1] * q[2] + tau[x][2] * q[3] +
                mu * CONDUCTION * (d[4][x] - p / rho * d[0][x]) / rho;
  for (int x = 0; x < 3; x++)
    for (int e = 0; e < 4; e++)
      f[(4 * x + e) * CELLS + c] =
          (m[3 * x] * tau[e][0] + m[3 * x + 1] * tau[e][1] + m[3 * x + 2] * tau[e][2]) / m[9];
}

__global__ void divergence(const double *__restrict__ f, double *__restrict__ r) {
  unsigned c = blockIdx.x * blockDim.x + threadIdx.x, i = c % NI, j = c / NI % NJ,
           k = c / (NI * NJ);
  if (i < 1 || i >= NI - 1 || j < 1 || j >= NJ - 1 || k < 1 || k >= NK - 1)
    return;
  for (int e = 0; e < EQUATIONS; e++) {
    const double *x = f + e * CELLS + c, *y = x + 4 * CELLS, *z = y + 4 * CELLS;
    r[e * CELLS + c] = x[1] - x[-1] + y[NI] - y[-NI] + z[NI * NJ] - z[-NI * NJ];
  }
}

static void step() {
  fluxes<<<(CELLS + 127) / 128, 128>>>(metrics, gradients, primitives, scratch);
  divergence<<<(CELLS + 255) / 256, 256>>>(scratch, residual);
  finish();
}

int main() {
  metrics = upload(new_doubles(METRICS * CELLS, 1), METRICS * CELLS);
  gradients = upload(new_doubles(GRADIENTS * CELLS, 2), GRADIENTS * CELLS);
  primitives = upload(new_doubles(PRIMITIVES * CELLS, 3), PRIMITIVES * CELLS);
  scratch = device_array<double>(FLUXES * CELLS);
  residual = device_array<double>(EQUATIONS * CELLS);
  double us = time_us(step, 5);
  report("viscous", us, sum_doubles(download(residual, EQUATIONS * CELLS), EQUATIONS * CELLS));
}
