/* Whole regions, transfers included, on ordinary malloc memory from 64 KiB to 1 GiB. */
#include "../harness.h"

static size_t n;
static float *x, *y;
static double total;

static void increment(void) {
#pragma acc parallel loop copy(y[0:n])
  for (size_t i = 0; i < n; i++)
    y[i] += 1;
}

static void saxpy(void) {
#pragma acc parallel loop copyin(x[0:n]) copy(y[0:n])
  for (size_t i = 0; i < n; i++)
    y[i] += 0.5f * x[i];
}

static void reduce(void) {
  double sum = 0;
#pragma acc parallel loop copyin(x[0:n]) reduction(+:sum)
  for (size_t i = 0; i < n; i++)
    sum += x[i];
  total = sum;
}

int main(void) {
  const size_t kib[] = {64, 1024, 8192, 32768, 65536, 131072, 1048576};
  for (int s = 0; s < 7; s++) {
    char name[40];
    int calls = kib[s] <= 8192 ? 20 : 1;
    n = kib[s] * 1024 / sizeof(float);
    x = new_floats(n, 1);
    y = new_floats(n, 2);
    double us = time_us(increment, calls);
    snprintf(name, sizeof name, "increment-%zuK", kib[s]);
    report(name, us, sum_floats(y, n));
    us = time_us(saxpy, calls);
    snprintf(name, sizeof name, "saxpy-%zuK", kib[s]);
    report(name, us, sum_floats(y, n));
    us = time_us(reduce, calls);
    snprintf(name, sizeof name, "reduce-%zuK", kib[s]);
    report(name, us, total);
    free(x);
    free(y);
  }
}
