// An atomic statement converts as the plain one does, and evaluates each operand once.
// RUN: %check-run %s
#include "check.h"
#include <stdbool.h>

int main(void) {
  int whole[4] = {10, -7, 5, 2}, calls = 0, slots[2] = {0};
  unsigned char wraps = 250;
  float narrow = 16777216;
  bool flag = false;
  double captured[3];
#pragma acc serial copy(calls, wraps, narrow, flag)
  {
#pragma acc atomic
    whole[0] += -0.5;
#pragma acc atomic
    whole[1] *= 1.5;
#pragma acc atomic
    whole[2] = 17 / whole[2];
#pragma acc atomic capture
    captured[0] = whole[3] = 3 << whole[3];
#pragma acc atomic capture
    captured[1] = wraps += 10;
#pragma acc atomic
    narrow += 1.00000001;
#pragma acc atomic
    flag += 2;
    int index = 0;
#pragma acc atomic
    slots[index++] += ++calls;
    captured[2] = index;
  }
  CHECK(whole[0] == 9 && whole[1] == -10 && whole[2] == 3 && whole[3] == 12);
  CHECK(captured[0] == 12 && captured[1] == 4 && captured[2] == 1);
  CHECK_EQ(narrow, 16777218);
  CHECK_EQ(*(unsigned char *)&flag, 1);
  CHECK(calls == 1 && slots[0] == 1 && slots[1] == 0);
}
