// Loops of every shape run as often as they do on the host.
// RUN: %check-run %s
#include "check.h"
#include <limits.h>

#define CHECK_TRIPS(header)                                                                        \
  do {                                                                                             \
    int got = 0, want = 0; \
    _Pragma("acc parallel loop reduction(+:got)") for header got += 1;                                                                       \
    for                                                                                            \
      header want += 1;                                                                            \
    CHECK_EQ(got, want);                                                                           \
  } while (0)

int main(void) {
  int data[50], zero = 0;
  CHECK_TRIPS((int i = 100; i > -7; i -= 3));
  CHECK_TRIPS((int i = 5; i < zero; ++i));
  CHECK_TRIPS((int i = INT_MIN; i < INT_MAX - (1 << 28); i += 1 << 28));
  CHECK_TRIPS((unsigned i = UINT_MAX - 9; i <= UINT_MAX - 1; ++i));
  CHECK_TRIPS((unsigned char i = 200; i != 0; --i));
  CHECK_TRIPS((long long i = LLONG_MAX; i >= LLONG_MAX - 99; i -= 7));
  CHECK_TRIPS((int *p = data; p < data + 50; p += 4));

  // The bound that counts is the one on the device.
  int bound[1] = {3}, trips = 0;
#pragma acc data copyin(bound)
  {
#pragma acc serial
    bound[0] = 900;
#pragma acc parallel loop reduction(+:trips)
    for (int i = 0; i < bound[0]; ++i)
      ++trips;
  }
  CHECK_EQ(trips, 900);
}
