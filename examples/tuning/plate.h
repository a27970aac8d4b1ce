// What the three versions of the program in docs/tuning.md share: the plate, and what they print.
#pragma once

#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 100 };

// The number of cells along an edge, from the command line.
static inline int size_from(int argc, char **argv) {
  long size = argc > 1 ? strtol(argv[1], NULL, 10) : 4096;
  if (size < 3 || size > 40000) {
    fprintf(stderr, "usage: %s [SIZE], with SIZE from 3 to 40000\n", argv[0]);
    exit(1);
  }
  return (int)size;
}

// A cold plate whose top edge is hot.
static inline float *new_plate(int n) {
  float *plate = calloc((size_t)n * n, sizeof *plate);
  if (!plate) {
    perror("calloc");
    exit(1);
  }
  for (int i = 0; i < n; i++)
    plate[i] = 100;
  return plate;
}

static inline void print_result(int n, const float *plate) {
  printf("temperature just below the hot edge: %.2f\n", plate[n + n / 2]);
}
