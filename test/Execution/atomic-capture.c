// Each form of capture yields the value from before or after the update, as it is spelled.
// RUN: %check-run %s
#include "check.h"

enum { N = 200 };

#define CHECK_TICKETS(T, first, ...)                                                               \
  do {                                                                                             \
    T x = 10;                                                                                      \
    int seen[N] = {0};                                                                             \
    PRAGMA(acc parallel loop copy(x, seen))                                                        \
    for (int i = 0; i < N; i++) {                                                                  \
      T v;                                                                                         \
      PRAGMA(acc atomic capture)                                                                   \
      __VA_ARGS__;                                                                                 \
      seen[(int)v - (first)]++;                                                                    \
    }                                                                                              \
    CHECK_EQ(x, 10 + N);                                                                           \
    for (int i = 0; i < N; i++)                                                                    \
      CHECK_EQ(seen[i], 1);                                                                        \
  } while (0)

static void check_swap(void) {
  long x = N;
  int seen[N + 1] = {0};
#pragma acc parallel loop copy(x)
  for (int i = 0; i < N; i++) {
    long v;
#pragma acc atomic capture
    {
      v = x;
      x = i;
    }
    seen[v]++;
  }
  seen[x]++;
  for (int i = 0; i <= N; i++)
    CHECK_EQ(seen[i], 1);
}

int main(void) {
  CHECK_TICKETS(int, 10, v = x++);
  CHECK_TICKETS(unsigned char, 11, v = ++x);
  CHECK_TICKETS(short, 11, v = x += 1);
  CHECK_TICKETS(long, 11, v = x = x - -1);
  CHECK_TICKETS(float, 11, v = x = 1 + x);
  CHECK_TICKETS(double, 10, {
    v = x;
    x += 1;
  });
  CHECK_TICKETS(unsigned, 11, {
    x += 1;
    v = x;
  });
  CHECK_TICKETS(short, 10, {
    v = x;
    x = 1 + x;
  });
  CHECK_TICKETS(double, 11, {
    x = x + 1;
    v = x;
  });
  CHECK_TICKETS(size_t, 10, {
    v = x;
    ++x;
  });
  CHECK_TICKETS(int, 11, {
    x++;
    v = x;
  });
  check_swap();
}
