/* One explicit step of the heat equation: a seven-point stencil on 500x480x400 cells. */
#include "../harness.h"

enum { NI = 500, NJ = 480, NK = 400, CELLS = NI * NJ * NK };
static double *from, *to;

static void diffuse(int ni, int nj, int nk, double (*restrict v)[nj][ni],
                    const double (*restrict u)[nj][ni]) {
#pragma acc parallel loop collapse(3) present(u[0:nk], v[0:nk])
  for (int k = 1; k < nk - 1; k++)
    for (int j = 1; j < nj - 1; j++)
      for (int i = 1; i < ni - 1; i++)
        v[k][j][i] = 0.4 * u[k][j][i] + 0.1 * (u[k][j][i - 1] + u[k][j][i + 1] + u[k][j - 1][i] +
                                               u[k][j + 1][i] + u[k - 1][j][i] + u[k + 1][j][i]);
}

static void step(void) { diffuse(NI, NJ, NK, (void *)to, (void *)from); }

int main(void) {
  double us;
  from = new_doubles(CELLS, 1), to = new_doubles(CELLS, 2);
#pragma acc data copyin(from[0:CELLS]) copy(to[0:CELLS])
  us = time_us(step, 10);
  report("heat", us, sum_doubles(to, CELLS));
}
