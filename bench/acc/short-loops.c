/* Nests whose outer loop, or whose stated number of gangs, is far too small for a GPU. */
#include "../harness.h"

enum { EDGE = 80, SITES = EDGE * EDGE * EDGE, PROBES = 256, CHARGES = 16384 };
enum { ORBITS = 10000, STEPS = 20000, SPECIES = 5 };
static double *in, *out;

#pragma acc routine seq
double potential(double distance);

static void few_gangs(int n, const double *restrict a, double *restrict b) {
#pragma acc parallel loop gang num_gangs(8) tile(8, 8, 8) present(a[0:SITES], b[0:SITES])
  for (int k = 0; k < n; k++)
    for (int j = 0; j < n; j++)
      for (int i = 0; i < n; i++) {
        double value = a[(k * n + j) * n + i], sum = 0;
        for (int term = 0; term < 200; term++)
          sum = sum * 0.5 * value + 1;
        b[(k * n + j) * n + i] = sum;
      }
}

static void probe(int probes, int charges, const double *restrict at, double *restrict field) {
#pragma acc parallel loop present(at[0:charges], field[0:probes])
  for (int i = 0; i < probes; i++) {
    double sum = 0;
    for (int j = 0; j < charges; j++)
      sum += potential(at[j] - i);
    field[i] = sum;
  }
}

static void orbits(int n, int steps, const double *restrict start, double *restrict end) {
#pragma acc parallel loop present(start[0:n], end[0:n])
  for (int i = 0; i < n; i++) {
    double x = start[i], y = 1, u = 0, v = 0;
    for (int step = 0; step < steps; step++) {
      u -= 0.001 * x, v -= 0.001 * y;
      x += 0.001 * u, y += 0.001 * v;
    }
    end[i] = x + y;
  }
}

static void mix(int species, int n, const double *restrict a, double *restrict b) {
#pragma acc parallel loop gang present(a[0:species * n], b[0:species * n])
  for (int m = 0; m < species; m++) {
    double weight = 1.0 / (m + 2);
#pragma acc loop vector
    for (int i = 0; i < n; i++)
      b[m * n + i] = weight * a[m * n + i];
#pragma acc loop vector
    for (int i = 1; i < n; i += 2)
      b[m * n + i] += b[m * n + i - 1];
  }
}

static void in_tiles(void) { few_gangs(EDGE, in, out); }
static void with_calls(void) { probe(PROBES, CHARGES, in, out); }
static void in_orbit(void) { orbits(ORBITS, STEPS, in, out); }
static void by_species(void) { mix(SPECIES, SITES / SPECIES, in, out); }

static void measure(const char *name, void (*step)(void), int results) {
  double us;
#pragma acc data copyin(in[0:SITES]) copy(out[0:SITES])
  us = time_us(step, 20);
  report(name, us, sum_doubles(out, results));
}

int main(void) {
  in = new_doubles(SITES, 1), out = new_doubles(SITES, 2);
  measure("few-gangs", in_tiles, SITES);
  measure("other-file", with_calls, PROBES);
  measure("long-iterations", in_orbit, ORBITS);
  measure("few-rows", by_species, SITES);
}
