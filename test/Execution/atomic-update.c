// Each operator and spelling of an update, on each width. Neighbours in one word keep their values.
// RUN: %check-run %s
#include "check.h"

enum { N = 101 };

#define ATOMIC _Pragma("acc atomic")
#define CHECK_ARITHMETIC(T)                                                                        \
  do {                                                                                             \
    T x[8] = {1, 120, 3, 1, 64, 7, 0, 9};                                                          \
    PRAGMA(acc parallel loop copy(x))                                                              \
    for (int i = 0; i < N; i++) {                                                                  \
      ATOMIC x[0]++;                                                                               \
      ATOMIC-- x[1];                                                                               \
      ATOMIC x[2] = i % 2 + x[2];                                                                  \
      ATOMIC x[3] *= i % 25 ? 1 : 2;                                                               \
      ATOMIC x[4] = x[4] / (i % 40 ? 1 : 2);                                                       \
      ATOMIC x[5] = 20 - x[5];                                                                     \
      ATOMIC x[6] -= -1;                                                                           \
    }                                                                                              \
    const T want[8] = {102, 19, 53, 32, 8, 13, 101, 9};                                            \
    for (int n = 0; n < 8; n++)                                                                    \
      CHECK_EQ(x[n], want[n]);                                                                     \
  } while (0)

#define CHECK_BITWISE(T)                                                                           \
  do {                                                                                             \
    T x[5] = {127, 0, 0, 1, 96};                                                                   \
    PRAGMA(acc parallel loop copy(x))                                                              \
    for (int i = 0; i < N; i++) {                                                                  \
      ATOMIC x[0] &= ~(1 << i % 4);                                                                \
      ATOMIC x[1] = x[1] | 1 << i % 6;                                                             \
      ATOMIC x[2] = i ^ x[2];                                                                      \
      ATOMIC x[3] <<= i % 20 == 0;                                                                 \
      ATOMIC x[4] >>= i % 30 == 0;                                                                 \
    }                                                                                              \
    const T want[5] = {112, 63, 100, 64, 6};                                                       \
    for (int n = 0; n < 5; n++)                                                                    \
      CHECK_EQ(x[n], want[n]);                                                                     \
  } while (0)

int main(void) {
  CHECK_ARITHMETIC(signed char);
  CHECK_ARITHMETIC(unsigned short);
  CHECK_ARITHMETIC(int);
  CHECK_ARITHMETIC(long);
  CHECK_ARITHMETIC(float);
  CHECK_ARITHMETIC(double);
  CHECK_BITWISE(unsigned char);
  CHECK_BITWISE(short);
  CHECK_BITWISE(unsigned);
  CHECK_BITWISE(long long);
}
