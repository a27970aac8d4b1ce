/* Counts 2^28 samples into 256 bins with atomic updates. */
#include "../harness.h"

enum { N = 1 << 28, BINS = 256 };
static float *samples;
static int counts[BINS];

static void count(int n, const float *restrict x, int *restrict bins) {
#pragma acc parallel loop present(x[0:n], bins[0:BINS])
  for (int i = 0; i < n; i++) {
    int bin = (int)((x[i] - 0.5f) * (BINS - 1));
#pragma acc atomic update
    bins[bin]++;
  }
}

static void step(void) { count(N, samples, counts); }

int main(void) {
  double us;
  samples = new_floats(N, 1);
#pragma acc data copyin(samples[0:N]) copy(counts)
  us = time_us(step, 1);
  report("histogram", us, sum_ints(counts, BINS));
}
