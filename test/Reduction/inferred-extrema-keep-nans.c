// Each way to write a maximum treats NaNs in its own way, and must do so in parallel too.
// RUN: %check-run %s
// RUN: %cc -acc=multicore -w -O1 %s -lm -o %t && env ACC_NUM_CORES=3 %t
// RUN: %translate --dump=plan %s | FileCheck %s
#include "check.h"
#include <math.h>

enum { N = 3000 };
static double a[N], b[N];

#define MAX(x, y) ((x) > (y) ? (x) : (y))
#define MIN(x, y) ((x) < (y) ? (x) : (y))

#define FOLD(name, type, ...)                                                                      \
  static double name(int n, type m, int in_order) {                                                \
    int count = 0;                                                                                 \
    for (int i = 0; i < N; i++)                                                                    \
      b[i] = 0;                                                                                    \
    if (in_order)                                                                                  \
      for (int i = 0; i < n; i++, count++) {                                                       \
        __VA_ARGS__;                                                                               \
      }                                                                                            \
    else                                                                                           \
      _Pragma("acc kernels") for (int i = 0; i < n; i++) {                                         \
        __VA_ARGS__;                                                                               \
        count++;                                                                                   \
      }                                                                                            \
    CHECK_EQ(count, n);                                                                            \
    return m;                                                                                      \
  }

// CHECK-LABEL: by_function
// CHECK: implicit reduction(max:m)
FOLD(by_function, double, m = fmax(m, a[i]))
// CHECK-LABEL: by_test
// CHECK: implicit reduction(min:m)
FOLD(by_test, float, if (a[i] < m) m = a[i])
FOLD(candidate_first, double, m = MAX(a[i], m))
// CHECK-LABEL: running_first
// CHECK: implicit reduction(max:m)
FOLD(running_first, double, b[i] = 2 * a[i]; m = MAX(m, b[i]))
FOLD(sometimes, float, if (i % 3 == 0) m = MIN(m, a[i]))
// CHECK-LABEL: in_place
// CHECK: with a NaN, the maximum in 'm' would depend on the order of the iterations
FOLD(in_place, double, b[i] += a[i]; m = MAX(m, b[i]))
FOLD(two_ways, double, m = i % 2 ? fmax(m, a[i]) : m; if (a[i] > m) m = a[i])

#define COMPARE(name)                                                                              \
  do {                                                                                             \
    const double want = name(n, start, 1), got = name(n, start, 0);                                \
    CHECK(got == want || (isnan(got) && isnan(want)));                                             \
  } while (0)

int main(void) {
  const int first_nans[] = {N, 0, 0, 1500, N - 3}, nans[] = {0, N, 1, 1, 3};
  for (int data = 0; data < 5; data++) {
    for (int i = 0; i < N; i++)
      a[i] = i >= first_nans[data] && i < first_nans[data] + nans[data]
                 ? NAN
                 : (i % 2 ? 1 : -1) * (N - i);
    for (int way = 0; way < 4; way++) {
      const int n = way / 2 * N;
      const double start = way % 2 ? NAN : 5;
      COMPARE(by_function);
      COMPARE(by_test);
      COMPARE(candidate_first);
      COMPARE(running_first);
      COMPARE(sometimes);
      COMPARE(in_place);
      COMPARE(two_ways);
    }
  }
}
