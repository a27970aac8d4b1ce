// RUN: %check-run %s
// RUN: %cc -acc=host %s -o %t.host && %t.host
#include "check.h"

static int large[4000000];

static void run(int on_device) {
  int i = -1, j = -2, scratch = -3, start = 10, implicit = 20, out[8];
  int pair[2] = {1, 2}, storage[4] = {5, 6, 7, 8}, *section = storage;
#pragma acc parallel if (on_device) num_gangs(1) firstprivate(start, pair, section[1 : 2]) copyout(out)
  {
    start++, implicit++, pair[1]++, section[2]++;
#pragma acc loop collapse(2) private(scratch)
    for (i = 0; i < 2; i++)
      for (j = 0; j < 4; j++) {
        scratch = i * 4 + j;
        out[scratch] = start + implicit + pair[1] + section[2];
      }
  }
  CHECK_EQ(out[7], 11 + 21 + 3 + 8);
  CHECK(i == -1 && j == -2 && scratch == -3);
  CHECK(start == 10 && implicit == 20 && pair[1] == 2 && storage[2] == 7);
}

int main(void) {
  run(0);
  run(1);
#pragma acc serial self private(large[0 : 2])
  large[1] = 1;
  CHECK_EQ(large[1], 0);
}
