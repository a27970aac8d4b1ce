/* Pushes 2^24 charged particles, stored as an array of 64-byte structs, through a field. */
#include "../harness.h"
#include "../particle.h"

static struct particle *particles;

static void push(int n, struct particle *restrict p, double dt) {
#pragma acc parallel loop present(p[0:n])
  for (int i = 0; i < n; i++) {
    double kick = dt * p[i].charge / p[i].mass;
    p[i].vx += kick * p[i].y;
    p[i].vy -= kick * p[i].x;
    p[i].vz += kick;
    p[i].x += dt * p[i].vx;
    p[i].y += dt * p[i].vy;
    p[i].z += dt * p[i].vz;
  }
}

static void step(void) { push(PARTICLES, particles, DT); }

int main(void) {
  double us;
  particles = (struct particle *)new_doubles(DOUBLES, 1);
#pragma acc data copy(particles[0:PARTICLES])
  us = time_us(step, 10);
  report("particles", us, sum_doubles((double *)particles, DOUBLES));
}
