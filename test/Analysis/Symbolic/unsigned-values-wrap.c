// Each loop runs with arguments that do not wrap around and with some that do, and must do what it
// does on the host. Its arrays are present in one run, and in no clause in another.
// RUN: %check-run %s
// RUN: %check-run %s -DABSENT
// RUN: %cc -acc=multicore -O1 %s -o %t && env ACC_NUM_CORES=3 %t
// RUN: %translate --dump=plan %s | FileCheck %s
#include "check.h"
#include <limits.h>
#include <stdint.h>
#include <string.h>

enum { N = 1200, SIZE = 3 * N };

#define LOOP(name, parameters, ...)                                                                \
  static void name parameters { _Pragma("acc kernels") __VA_ARGS__ }                               \
  static void name##_in_order parameters { __VA_ARGS__ }

// CHECK: Testing at launch that {{.*}}4294967296
LOOP(offset, (int *a, unsigned n, unsigned by),
     for (unsigned i = 1; i < n; i++) a[i] = a[i + by] + 1;)
LOOP(backwards, (int *a, unsigned n, unsigned by),
     for (unsigned i = 1; i < n; i++) a[i] += a[i - by];)
LOOP(scaled, (int *a, unsigned n, unsigned by), for (unsigned i = 0; i < n; i++) a[i * by] += i;)
LOOP(narrowed, (int *a, long n, long by), for (long i = 1; i < n; i++) a[i] = a[(int)(i + by)] + 1;)
LOOP(window, (int *a, unsigned from, unsigned count),
     for (unsigned i = 1; i < N; i++) if (i - from < count) a[i] = a[i - 1] + 1;)
LOOP(limited, (int *a, size_t n, size_t limit),
     for (size_t i = 0; i < n; i++) if (i < limit) a[i + 1] = a[i] + 1;)
LOOP(far, (int *a, long n, long limit),
     for (long i = 0; i < n; i++) if (i <= limit) a[i + 1] = a[i] + 1;)
LOOP(shifted, (int *a, size_t n, size_t by), for (size_t i = 1; i < n; i++) a[i] = a[i + by] + 1;)
LOOP(ring, (int *a, unsigned head, unsigned tail),
     for (unsigned i = head; i != tail; i++) a[i % 1024] += 1;)
LOOP(bytes, (int *a, unsigned char from, unsigned char to),
     for (unsigned char i = from; i != to; i++) a[i] = a[i + 250] + 1;)
LOOP(leaps, (int *a, unsigned char from, unsigned char to),
     for (unsigned char i = from; i < to; i += 7) a[i] += 1;)
LOOP(
    unending, (int *a, int n, int end), for (int j = 0; j < n; j++) for (int i = 0; i != end; i++) {
      a[j + i] += a[j + i + 1];
      if (i == 1)
        break;
    })

static int want[SIZE];

#ifdef ABSENT
#define WITH_DATA
#else
#define WITH_DATA _Pragma("acc data copy(got[0:SIZE])")
#endif

#define COMPARE(name, ...)                                                                         \
  do {                                                                                             \
    for (int i = 0; i < SIZE; i++)                                                                 \
      got[i] = want[i] = i % 7;                                                                    \
    name##_in_order(want, __VA_ARGS__);                                                            \
    WITH_DATA name(got, __VA_ARGS__);                                                              \
    CHECK(memcmp(got, want, sizeof want) == 0);                                                    \
  } while (0)

int main(void) {
  int *got = malloc(sizeof want);
  COMPARE(offset, N, N);
  COMPARE(offset, N, -1u);
  COMPARE(backwards, N, 1);
  COMPARE(backwards, N, -N);
  COMPARE(scaled, N, 2);
  COMPARE(scaled, 2, 0);
  COMPARE(narrowed, N, N);
  COMPARE(narrowed, N, (1L << 32) - 1);
  COMPARE(window, 100, 500);
  COMPARE(window, -5u, 500);
  COMPARE(limited, N, 1);
  COMPARE(limited, N, SIZE_MAX);
  COMPARE(far, N, LONG_MAX);
  COMPARE(far, N, LONG_MIN);
  COMPARE(shifted, N, N);
  COMPARE(shifted, N, SIZE_MAX);
  COMPARE(ring, 5, 900);
  COMPARE(ring, -600u, 900);
  COMPARE(bytes, 3, 200);
  COMPARE(bytes, 250, 5);
  COMPARE(leaps, 0, 200);
  COMPARE(leaps, 240, 255);
  COMPARE(unending, N, 1);
  COMPARE(unending, N, -1);
  free(got);
}
