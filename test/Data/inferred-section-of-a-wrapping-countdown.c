// An unsigned counter that runs down until it wraps around has a trip count, so its loop has
// sections and can be shared out.
// RUN: %check-run %s
// RUN: %cc -acc=multicore %s -o %t && env ACC_NUM_CORES=3 %t
#include <assert.h>
#include <stdlib.h>

enum { ROWS = 5, LONGEST = 300 };

#define DEFINE_CHECK(name, type)                                                                   \
  static void name(type n) {                                                                       \
    double *a = malloc((ROWS * n + 1) * sizeof *a), *sums = malloc(ROWS * sizeof *sums);           \
    _Pragma("acc kernels") for (type i = n - 1; i < n; i--) a[i] = i;                              \
    for (type i = 0; i < n; i++)                                                                   \
      assert(a[i] == i);                                                                           \
    for (size_t i = 0; i < ROWS * n; i++)                                                          \
      a[i] = i;                                                                                    \
    _Pragma("acc parallel loop") for (int row = 0; row < ROWS; row++) {                            \
      double sum = 0;                                                                              \
      for (type i = n - 1; i < n; i--)                                                             \
        sum += a[row * n + i];                                                                     \
      sums[row] = sum;                                                                             \
    }                                                                                              \
    for (int row = 0; row < ROWS; row++)                                                           \
      assert(sums[row] == (double)n * (row * n + (n - 1.0) / 2));                                  \
    free(a);                                                                                       \
    free(sums);                                                                                    \
  }

DEFINE_CHECK(check_unsigned, unsigned)
DEFINE_CHECK(check_size, size_t)

// This counter starts at 2^32 - 1 for an empty range, and so does not wrap around.
static int count_with_wider_counter(unsigned n) {
  int trips = 0;
#pragma acc kernels
  for (size_t i = n - 1; i < n; i--)
    trips++;
  return trips;
}

static void fill_backwards(double *a, size_t n) {
#pragma acc parallel loop
  for (size_t i = n - 1; i < n; i--)
    a[i] = i + 1;
}

int main(void) {
  static double filled[LONGEST];
  fill_backwards(filled, LONGEST);
  for (int i = 0; i < LONGEST; i++)
    assert(filled[i] == i + 1);
  for (unsigned n = 0; n <= LONGEST; n = 7 * n + 1) {
    check_unsigned(n);
    check_size(n);
    assert(count_with_wider_counter(n) == (int)n);
  }
}
