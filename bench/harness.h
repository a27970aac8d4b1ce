/* Timing, input data and checksums shared by the OpenACC and the CUDA version of each workload. */
#ifndef GANGWAY_BENCH_HARNESS_H
#define GANGWAY_BENCH_HARNESS_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 7 };

static inline double now_us(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1e6 + t.tv_nsec * 1e-3;
}

static inline int by_value(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

/* Median wall time of one step(), which must have finished its work when it returns. */
static inline double time_us(void (*step)(void), int calls) {
  double rounds[ROUNDS];
  step();
  for (int r = 0; r < ROUNDS; r++) {
    double start = now_us();
    for (int c = 0; c < calls; c++)
      step();
    rounds[r] = (now_us() - start) / calls;
  }
  qsort(rounds, ROUNDS, sizeof *rounds, by_value);
  return rounds[ROUNDS / 2];
}

static inline void report(const char *name, double us, double checksum) {
  printf("%s %.3f %.12e\n", name, us, checksum);
  fflush(stdout);
}

/* Uniform in [0.5, 1.5). */
static inline double next_value(unsigned long long *state) {
  *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
  return 0.5 + (double)(*state >> 40) / (1 << 24);
}

static inline double *new_doubles(size_t n, unsigned long long seed) {
  double *a = (double *)malloc(n * sizeof *a);
  for (size_t i = 0; i < n; i++)
    a[i] = next_value(&seed);
  return a;
}

static inline float *new_floats(size_t n, unsigned long long seed) {
  float *a = (float *)malloc(n * sizeof *a);
  for (size_t i = 0; i < n; i++)
    a[i] = (float)next_value(&seed);
  return a;
}

/* Weighted by position, so that a misplaced element shows. */
static inline double sum_doubles(const double *a, size_t n) {
  double s = 0;
  for (size_t i = 0; i < n; i++)
    s += (a[i] < 0 ? -a[i] : a[i]) * (double)(1 + i % 251);
  return s;
}

static inline double sum_floats(const float *a, size_t n) {
  double s = 0;
  for (size_t i = 0; i < n; i++)
    s += (a[i] < 0 ? -a[i] : a[i]) * (double)(1 + i % 251);
  return s;
}

static inline double sum_ints(const int *a, size_t n) {
  double s = 0;
  for (size_t i = 0; i < n; i++)
    s += a[i] * (double)(1 + i % 251);
  return s;
}

#endif
