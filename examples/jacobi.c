// Solves Laplace's equation on a square plate whose top edge is hot, by Jacobi iteration.
//
//   gangway-cc -acc -O2 -Minfo=accel jacobi.c -o jacobi -lm
//   ./jacobi [SIZE]
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SWEEPS = 200, REPORT_EVERY = 50 };

// Sets each inner cell of `next` to the mean of its neighbours, and returns the largest change.
static double relax(int n, double *restrict next, const double *restrict plate) {
  double change = 0;
#pragma acc parallel loop reduction(max:change) present(plate[0:n * n], next[0:n * n])
  for (int j = 1; j < n - 1; j++) {
#pragma acc loop reduction(max:change)
    for (int i = 1; i < n - 1; i++) {
      int at = j * n + i;
      next[at] = 0.25 * (plate[at - 1] + plate[at + 1] + plate[at - n] + plate[at + n]);
      change = fmax(change, fabs(next[at] - plate[at]));
    }
  }
  return change;
}

int main(int argc, char **argv) {
  long size = argc > 1 ? strtol(argv[1], NULL, 10) : 1024;
  if (size < 3 || size > 40000) {
    fprintf(stderr, "usage: %s [SIZE], with SIZE from 3 to 40000\n", argv[0]);
    return 1;
  }
  int n = (int)size;
  double *plate = calloc(size * size, sizeof *plate), *next = calloc(size * size, sizeof *next);
  if (!plate || !next) {
    perror("calloc");
    return 1;
  }
  for (int i = 0; i < n; i++)
    plate[i] = next[i] = 100;

  printf("Jacobi relaxation on %d x %d cells\n", n, n);
  // Both arrays stay on the device for all the sweeps: only `change` comes back each time.
#pragma acc data copy(plate[0:n * n]) copyin(next[0:n * n])
  for (int sweep = 2; sweep <= SWEEPS; sweep += 2) {
    relax(n, next, plate);
    double change = relax(n, plate, next);
    if (sweep % REPORT_EVERY == 0)
      printf("sweep %3d: largest change %.6f\n", sweep, change);
  }
  printf("temperature just below the hot edge: %.4f\n", plate[n + n / 2]);
  free(plate);
  free(next);
}
