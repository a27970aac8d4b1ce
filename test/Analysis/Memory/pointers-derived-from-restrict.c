// A pointer that is worked out from a restrict one may reach the same elements, by whatever route.
// RUN: %check-run %s
// RUN: %cc -acc=multicore -O1 -I %S/../../Inputs %s -o %t.multicore && %t.multicore
#include "check.h"

enum { N = 600, ROWS = 6, WIDTH = N / ROWS };

struct Window {
  long *first;
};

static long *remembered;
static long *after(long *pointer) { return pointer + 1; }
static void remember(long *pointer) { remembered = pointer; }

#define RUNNING_SUM(next)                                                                          \
  PRAGMA(acc kernels present(a[0:N]))                                                              \
  for (int i = 0; i < N - 1; i++)                                                                  \
  (next)[i] += a[i]

static void by_arithmetic(long *restrict a) {
  long *next = &a[1];
  RUNNING_SUM(next);
}

static void by_call(long *restrict a) {
  long *next = after(a);
  RUNNING_SUM(next);
}

static void by_integer(long *restrict a) {
  long *next = (long *)((unsigned long)a + sizeof *a);
  RUNNING_SUM(next);
}

static void by_global(long *restrict a) {
  remember(a + 1);
  RUNNING_SUM(remembered);
}

static void by_member(long *restrict a) {
  struct Window window = {a + 1};
  RUNNING_SUM(window.first);
}

static void by_parameter(long *restrict a, long *next) {
  next = a + 1;
  RUNNING_SUM(next);
}

static void with_parameter(long *a) { by_parameter(a, NULL); }

// The second loop reads what other lanes stored in the first, so a barrier must lie between them.
static void reverse_rows(long *restrict a, long *restrict out) {
  const long *last = a + WIDTH - 1;
#pragma acc parallel loop gang copy(a[0:N]) copyout(out[0:N])
  for (int j = 0; j < ROWS; j++) {
#pragma acc loop vector
    for (int i = 0; i < WIDTH; i++)
      a[j * WIDTH + i] = -i;
#pragma acc loop vector
    for (int i = 0; i < WIDTH; i++)
      out[j * WIDTH + i] = last[j * WIDTH - i];
  }
}

int main(void) {
  static long a[N], out[N];
  void (*const routes[])(long *) = {by_arithmetic, by_call,   by_integer,
                                    by_global,     by_member, with_parameter};
  for (unsigned route = 0; route < sizeof routes / sizeof *routes; route++) {
    for (int i = 0; i < N; i++)
      a[i] = 1;
#pragma acc data copy(a)
    routes[route](a);
    for (int i = 0; i < N; i++)
      CHECK_EQ(a[i], i + 1);
  }
  reverse_rows(a, out);
  for (int i = 0; i < N; i++)
    CHECK_EQ(out[i], i % WIDTH + 1 - WIDTH);
}
