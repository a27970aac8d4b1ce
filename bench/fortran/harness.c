/* Lets the Fortran versions use the timer, the input data and the checksums of the C versions. */
#include "../harness.h"

double harness_time(void (*step)(void), int calls) { return time_us(step, calls); }

void harness_fill(double *a, size_t n, int seed) {
  unsigned long long state = seed;
  for (size_t i = 0; i < n; i++)
    a[i] = next_value(&state);
}

double harness_sum(const double *a, size_t n) { return sum_doubles(a, n); }

void harness_report(const char *name, double us, double checksum) { report(name, us, checksum); }
