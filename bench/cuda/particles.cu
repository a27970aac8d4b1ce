// One thread for each particle, which it loads and stores 16 bytes at a time.
#include "../particle.h"
#include "device.cuh"

static double *particles;

__global__ void push(double2 *__restrict__ all, double dt) {
  double2 *at = all + 4 * (blockIdx.x * blockDim.x + threadIdx.x);
  double2 a = at[0], b = at[1], c = at[2], d = at[3];
  particle p = {a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y};
  double kick = dt * p.charge / p.mass;
  p.vx += kick * p.y;
  p.vy -= kick * p.x;
  p.vz += kick;
  at[0] = {p.x + dt * p.vx, p.y + dt * p.vy};
  at[1] = {p.z + dt * p.vz, p.vx};
  at[2] = {p.vy, p.vz};
}

static void step() {
  push<<<PARTICLES / 256, 256>>>((double2 *)particles, DT);
  finish();
}

int main() {
  particles = upload(new_doubles(DOUBLES, 1), DOUBLES);
  double us = time_us(step, 10);
  report("particles", us, sum_doubles(download(particles, DOUBLES), DOUBLES));
}
