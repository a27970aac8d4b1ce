/* All-pairs forces between 131072 bodies: bound by arithmetic. */
#include "../harness.h"
#include <math.h>

enum { N = 131072 };
struct body {
  float x, y, z, mass;
};
static struct body *bodies;
static float *forces;

static void attract(int n, const struct body *restrict b, float *restrict f) {
#pragma acc parallel loop present(b[0:n], f[0:3 * n])
  for (int i = 0; i < n; i++) {
    float fx = 0, fy = 0, fz = 0;
    for (int j = 0; j < n; j++) {
      float dx = b[j].x - b[i].x, dy = b[j].y - b[i].y, dz = b[j].z - b[i].z;
      float inverse = 1.0f / sqrtf(dx * dx + dy * dy + dz * dz + 0.01f),
            w = b[j].mass * inverse * inverse * inverse;
      fx += w * dx, fy += w * dy, fz += w * dz;
    }
    f[i] = fx, f[n + i] = fy, f[2 * n + i] = fz;
  }
}

static void step(void) { attract(N, bodies, forces); }

int main(void) {
  double us;
  bodies = (struct body *)new_floats(4 * N, 1), forces = new_floats(3 * N, 2);
#pragma acc data copyin(bodies[0:N]) copyout(forces[0:3 * N])
  us = time_us(step, 1);
  report("nbody", us, sum_floats(forces, 3 * N));
}
