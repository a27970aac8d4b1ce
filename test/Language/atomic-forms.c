// RUN: %check-run %s -Wno-literal-conversion
// What each form stores and captures. One thread runs them, so the order is known.
#include "check.h"

int main(void) {
  int x = 10, v[12], cells[4] = {0}, *p = 0;
  unsigned char byte = 3;
#pragma acc serial copy(x, byte, cells) copyout(v) firstprivate(p)
  {
#pragma acc atomic read
    v[0] = x;
#pragma acc atomic write
    x = 7.9;
#pragma acc atomic capture
    v[1] = x++;
#pragma acc atomic capture
    v[2] = --x;
#pragma acc atomic capture
    v[3] = x *= 1.5;
#pragma acc atomic capture
    v[4] = x = 100 - x;
#pragma acc atomic capture
    {
      v[5] = x;
      x = x + 5 - 2;
    }
#pragma acc atomic capture
    {
      x = 1000 / (x);
      v[6] = x;
    }
#pragma acc atomic capture
    {
      v[7] = x;
      x = 2;
    }
#pragma acc atomic capture
    {
      x++;
      v[8] = x;
    }
#pragma acc atomic if (x > 100)
    x <<= 2;
#pragma acc atomic update if (x < 100)
    byte = 1 << byte;
    p = cells;
#pragma acc atomic
    p[x - 10] ^= 6;
  }
  int want[9] = {10, 7, 7, 10, 90, 90, 10, 10, 3};
  for (int k = 0; k < 9; k++)
    CHECK_EQ(v[k], want[k]);
  CHECK(x == 12 && byte == 8 && cells[2] == 6);
}
