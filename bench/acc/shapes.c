/* Nests that are a step away from the usual stencil, transposition, stream and solve. */
#include "../harness.h"

enum { EDGE = 256, CELLS = EDGE * EDGE * EDGE, SIDE = 4096, REACH = 4, PLANES = 100 };
static double *a, *b;

static void wide_stencil(int n, const double *restrict u, double *restrict v) {
#pragma acc parallel loop collapse(3) present(u[0:CELLS], v[0:CELLS])
  for (int k = REACH; k < n - REACH; k++)
    for (int j = REACH; j < n - REACH; j++)
      for (int i = REACH; i < n - REACH; i++) {
        int at = (k * n + j) * n + i;
        double sum = 3 * u[at];
        for (int r = 1; r <= REACH; r++)
          sum += (u[at + r] + u[at - r] + u[at + r * n] + u[at - r * n] + u[at + r * n * n] +
                  u[at - r * n * n]) *
                 (1.0 / r);
        v[at] = sum;
      }
}

static void transpose_and_update(int n, double *restrict from, double *restrict to) {
#pragma acc parallel loop collapse(2) present(from[0:n * n], to[0:n * n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      to[j * n + i] += from[i * n + j];
      from[i * n + j] += 1;
    }
}

static void write_records(int n, const double *restrict x, double *restrict records) {
#pragma acc parallel loop present(x[0:n], records[0:4 * n])
  for (int i = 0; i < n; i++) {
    records[4 * i] = x[i];
    records[4 * i + 1] = x[i] + 1;
    records[4 * i + 2] = x[i] * 2;
    records[4 * i + 3] = x[i] * x[i];
  }
}

static void substitute_back(int n, const double *c, double *x) {
  for (int k = n - 2; k >= 0; k--) {
#pragma acc parallel loop collapse(2) present(c[0:CELLS], x[0:CELLS])
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++)
        x[(k * n + j) * n + i] -= 0.01 * c[(k * n + j) * n + i] * x[((k + 1) * n + j) * n + i];
  }
}

static void stencil(void) { wide_stencil(EDGE, a, b); }
static void transposition(void) { transpose_and_update(SIDE, a, b); }
static void records(void) { write_records(CELLS / 4, a, b); }
static void planes(void) { substitute_back(PLANES, a, b); }

static void measure(const char *name, void (*step)(void)) {
  double us;
  a = new_doubles(CELLS, 1), b = new_doubles(CELLS, 2);
#pragma acc data copyin(a[0:CELLS]) copy(b[0:CELLS])
  us = time_us(step, 10);
  report(name, us, sum_doubles(b, CELLS));
  free(a), free(b);
}

int main(void) {
  measure("wide-stencil", stencil);
  measure("transpose-update", transposition);
  measure("record-writes", records);
  measure("plane-by-plane", planes);
}
