// Leaving conversions implicit changes no value: the device agrees with the host bit for bit.
// RUN: %check-run %s
#include "check.h"
#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum { COUNT = 32 };

#pragma acc routine seq
static void compute(double *out, int i, unsigned u, long n, signed char c, float f) {
  *out++ = i < u;
  *out++ = (long)i < u;
  *out++ = (unsigned)c + n;
  *out++ = (unsigned char)c >> 1;
  *out++ = (unsigned)i >> 1;
  *out++ = (float)n + i;
  *out++ = (double)f * f;
  *out++ = (int)f * 2.0;
  *out++ = -(unsigned)c;
  *out++ = -(long)u;
  *out++ = ~(unsigned long)u;
  *out++ = i < 0 ? (long)i : (long)u;
  *out++ = i < 0 ? (char)300 : (short)u;
  *out++ = u * 2147483647L;
  *out++ = (_Bool)f + (_Bool)(char)256;
  *out++ = (i /= 2u);
  *out++ = (c *= 1.5);
  *out++ = (u /= -1L);
  *out++ = INT_MIN / n;
  *out++ = LONG_MIN / n;
  *out++ = ULONG_MAX / n;
  *out++ = ((__int128)n << 70) / 3 >> 64;
  *out++ = DBL_TRUE_MIN * n;
  *out++ = FLT_MAX / f;
  *out++ = -INFINITY * f;
  *out++ = -0.0 * n;
  *out++ = "a\t\377?\?/\"z"[n % 8];
}

int main(void) {
  double host[COUNT] = {0}, device[COUNT] = {0};
  compute(host, -7, 3, 16777218, -9, 2.7f);
#pragma acc serial copy(device)
  compute(device, -7, 3, 16777218, -9, 2.7f);
  for (int i = 0; i < COUNT; ++i)
    CHECK_EQ(device[i], host[i]);
  CHECK(memcmp(device, host, sizeof host) == 0);
}
