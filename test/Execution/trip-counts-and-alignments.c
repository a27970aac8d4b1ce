// Every iteration runs once and no other does, whatever the trip count and the alignment.
// RUN: %check-run %s
#include "check.h"

enum { SIZE = 2100 };

#define DEFINE_CHECK(T)                                                                            \
  static void check_##T(int offset, int n) {                                                       \
    static T in[SIZE], out[SIZE];                                                                  \
    for (int i = 0; i < SIZE; i++)                                                                 \
      in[i] = (T)(i % 50), out[i] = 1;                                                             \
    T *restrict y = out + offset;                                                                  \
    const T *restrict x = in + 2 * offset;                                                         \
    PRAGMA(acc data copyin(in) copy(out))                                                          \
    PRAGMA(acc parallel loop present(x[0:n], y[0:n]))                                              \
    for (int i = 0; i < n; i++)                                                                    \
      y[i] += x[i] + 1;                                                                            \
    for (int i = 0; i < SIZE; i++)                                                                 \
      CHECK_EQ(out[i], i >= offset && i < offset + n ? 2 + (i + offset) % 50 : 1);                 \
  }
DEFINE_CHECK(char)
DEFINE_CHECK(short)
DEFINE_CHECK(float)
DEFINE_CHECK(double)

int main(void) {
  const int counts[] = {0, 1, 2, 3, 4, 5, 31, 32, 33, 127, 128, 129, 511, 513, 1024, 2051};
  for (int c = 0; c < 16; c++)
    for (int offset = 0; offset < 5; offset++) {
      check_char(offset, counts[c]);
      check_short(offset, counts[c]);
      check_float(offset, counts[c]);
      check_double(offset, counts[c]);
    }
}
