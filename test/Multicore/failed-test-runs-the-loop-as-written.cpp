// Where the test for overlap fails, the one thread sees each store in the loop's bound and in its
// accumulator, as the serial program does.
// RUN: %cxx -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
// RUN: %check-run %s
#include "check.h"

#include <complex>

constexpr int N = 64;
static int seen[N], count;

static void fill(const int &limit, int *values) {
#pragma acc kernels copy(values[0:N])
  for (int i = 0; i < limit; i++)
    values[i] = 20;
}

static void fill_to_global(int *values) {
#pragma acc kernels copy(values[0:1])
  for (int i = 0; i < count; i++)
    values[i] = 0;
}

static void watch_a_part() {
  std::complex<double> total = 1;
  const double *parts = reinterpret_cast<double *>(&total);
#pragma acc kernels
  for (int i = 0; i < N; i++) {
    total += std::complex<double>(i, 1);
    seen[i] = parts[1];
  }
}

int main() {
  int values[N] = {0, 0, 0, 50};
  fill(values[3], values);
  CHECK_EQ(values[19], 20);
  CHECK_EQ(values[20], 0);

  count = 1 << 30;
  fill_to_global(&count);
  CHECK_EQ(count, 0);

  watch_a_part();
  CHECK_EQ(seen[N - 1], N);
}
