// C lets a goto or a case pass an initialization.
// RUN: %check-run %s
#include "check.h"

#pragma acc routine seq
static int walk(int k) {
  int total = 0;
  if (k == 0)
    goto end;
  int twice = 2 * k;
  switch (k) {
  case 1:;
    int table[3] = {0};
    total = table[1] + twice;
    break;
  case 2:
    for (int i = 0; i < 3; ++i) {
      total += 10;
      continue;
    default:
      return -1;
    }
  }
end:
  return total;
}

int main(void) {
  int out[4];
#pragma acc parallel loop copyout(out)
  for (int k = 0; k < 4; ++k)
    out[k] = walk(k);
  for (int k = 0; k < 4; ++k)
    CHECK_EQ(out[k], walk(k));
}
