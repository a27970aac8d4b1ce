/* Viscous fluxes on a 599x255x59 grid: 30 fields read, 12 scratch fields created on every call. */
#include "../flux.h"
#include "../harness.h"
#include <math.h>

static double *metrics, *gradients, *primitives, *residual;

static void viscous(int ni, int nj, int nk, const double (*restrict m)[nk][nj][ni],
                    const double (*restrict g)[nk][nj][ni], const double (*restrict q)[nk][nj][ni],
                    double (*restrict r)[nk][nj][ni]) {
  double (*restrict f)[nk][nj][ni] = malloc(FLUXES * sizeof *f);
#pragma acc data create(f[0:FLUXES]) present(m[0:METRICS], g[0:GRADIENTS], q[0:PRIMITIVES], r[0:EQUATIONS])
  {
#pragma acc parallel loop gang collapse(2)
    for (int k = 0; k < nk; k++)
      for (int j = 0; j < nj; j++) {
#pragma acc loop vector
        for (int i = 0; i < ni; i++) {
#define D(v, x)                                                                                    \
  (m[x][k][j][i] * g[v][k][j][i] + m[3 + x][k][j][i] * g[5 + v][k][j][i] +                         \
   m[6 + x][k][j][i] * g[10 + v][k][j][i])
          double rho = q[0][k][j][i], p = q[4][k][j][i], t = GAS * p / rho;
          double mu = t * sqrt(t) * (1 + SUTHERLAND) / (t + SUTHERLAND) / REYNOLDS;
          double bulk = -2.0 / 3 * (D(1, 0) + D(2, 1) + D(3, 2));
          double xx = mu * (2 * D(1, 0) + bulk), xy = mu * (D(1, 1) + D(2, 0));
          double yy = mu * (2 * D(2, 1) + bulk), yz = mu * (D(2, 2) + D(3, 1));
          double zz = mu * (2 * D(3, 2) + bulk), zx = mu * (D(3, 0) + D(1, 2));
#define WORK(a, b, c, x)                                                                           \
  (a * q[1][k][j][i] + b * q[2][k][j][i] + c * q[3][k][j][i] +                                     \
   mu * CONDUCTION * (D(4, x) - p / rho * D(0, x)) / rho)
          double bx = WORK(xx, xy, zx, 0), by = WORK(xy, yy, yz, 1), bz = WORK(zx, yz, zz, 2);
#define PROJECT(d, a, b, c)                                                                        \
  ((m[3 * d][k][j][i] * a + m[3 * d + 1][k][j][i] * b + m[3 * d + 2][k][j][i] * c) / m[9][k][j][i])
#pragma acc loop seq
          for (int d = 0; d < 3; d++) {
            f[4 * d][k][j][i] = PROJECT(d, xx, xy, zx);
            f[4 * d + 1][k][j][i] = PROJECT(d, xy, yy, yz);
            f[4 * d + 2][k][j][i] = PROJECT(d, zx, yz, zz);
            f[4 * d + 3][k][j][i] = PROJECT(d, bx, by, bz);
          }
        }
      }
#pragma acc parallel loop collapse(4)
    for (int e = 0; e < EQUATIONS; e++)
      for (int k = 1; k < nk - 1; k++)
        for (int j = 1; j < nj - 1; j++)
          for (int i = 1; i < ni - 1; i++)
            r[e][k][j][i] = f[e][k][j][i + 1] - f[e][k][j][i - 1] + f[4 + e][k][j + 1][i] -
                            f[4 + e][k][j - 1][i] + f[8 + e][k + 1][j][i] - f[8 + e][k - 1][j][i];
  }
  free(f);
}

static void step(void) {
  viscous(NI, NJ, NK, (void *)metrics, (void *)gradients, (void *)primitives, (void *)residual);
}

int main(void) {
  double us;
  metrics = new_doubles(METRICS * CELLS, 1);
  gradients = new_doubles(GRADIENTS * CELLS, 2);
  primitives = new_doubles(PRIMITIVES * CELLS, 3);
  residual = calloc(EQUATIONS * CELLS, sizeof(double));
#pragma acc data copyin(metrics[0:METRICS * CELLS], gradients[0:GRADIENTS * CELLS], primitives[0:PRIMITIVES * CELLS]) \
    copy(residual[0:EQUATIONS * CELLS])
  us = time_us(step, 5);
  report("viscous", us, sum_doubles(residual, EQUATIONS * CELLS));
}
