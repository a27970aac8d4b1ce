/* Gangway's own host time for a region with eight present arrays, with few and with many entries in
 * the present table.
 *
 * The driver's launch takes ten times as long and varies by more than the whole figure, so it is
 * left out: linked with --wrap=dlsym, the runtime is given launch functions that only count. */
#include "../harness.h"
#include <openacc.h>
#include <string.h>

enum { N = 64, ARRAYS = 8, ENTRIES = 100000, CALLS = 200000 };
static double *arrays[ARRAYS];
static long launches;

static int count_launch(void) {
  launches++;
  return 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names. */
void *__real_dlsym(void *library, const char *name);
void *__wrap_dlsym(void *library, const char *name) {
  return !strstr(name, "cuLaunchKernel") ? __real_dlsym(library, name) : (void *)count_launch;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void step(void) {
  double *a = arrays[0], *b = arrays[1], *c = arrays[2], *d = arrays[3];
  double *e = arrays[4], *f = arrays[5], *g = arrays[6], *h = arrays[7];
#pragma acc parallel loop present(a[0:N], b[0:N], c[0:N], d[0:N], e[0:N], f[0:N], g[0:N], h[0:N]) async(1)
  for (int i = 0; i < N; i++)
    a[i] = b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i];
}

static void measure(int entries) {
  launches = 0;
  const double us = time_us(step, CALLS);
  printf("%d entries: %.3f us a region, over %ld launches\n", entries, us, launches);
}

int main(void) {
  /* The eight lie evenly among the others. */
  double *all = calloc((size_t)ENTRIES * N, sizeof *all);
  for (int k = 0; k < ARRAYS; k++) {
    arrays[k] = all + (size_t)k * (ENTRIES / ARRAYS) * N;
    acc_create(arrays[k], N * sizeof *all);
  }
  measure(ARRAYS);
  for (size_t k = 0; k < ENTRIES; k++)
    acc_create(all + k * N, N * sizeof *all);
  measure(ENTRIES);
  free(all);
}
