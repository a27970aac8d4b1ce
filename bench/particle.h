/* The record that both versions of the particles workload update. */
#ifndef GANGWAY_BENCH_PARTICLE_H
#define GANGWAY_BENCH_PARTICLE_H

struct particle {
  double x, y, z, vx, vy, vz, mass, charge;
};

enum { PARTICLES = 1 << 24, DOUBLES = PARTICLES * (sizeof(struct particle) / sizeof(double)) };
static const double DT = 0.01;

#endif
