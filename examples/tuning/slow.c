// Heat spreads through a plate. This is where docs/tuning.md starts: the answer is right, and slow.
#include "plate.h"

static void diffuse(int n, float *restrict to, const float *restrict from) {
#pragma acc parallel loop gang vector copyin(from[0:n * n]) copy(to[0:n * n])
  for (int j = 1; j < n - 1; j++) {
#pragma acc loop seq
    for (int i = 1; i < n - 1; i++) {
      int at = j * n + i;
      to[at] = 0.2 * from[at] + 0.2 * (from[at - 1] + from[at + 1] + from[at - n] + from[at + n]);
    }
  }
}

int main(int argc, char **argv) {
  int n = size_from(argc, argv);
  float *plate = new_plate(n), *next = new_plate(n);
  for (int step = 0; step < STEPS; step += 2) {
    diffuse(n, next, plate);
    diffuse(n, plate, next);
  }
  print_result(n, plate);
  free(plate);
  free(next);
}
