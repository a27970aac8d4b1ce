// RUN: %check-run %s -gpu=zeroinit
#include "check.h"

int main(void) {
  int a[64];
  // The second round gets the block that the first one filled.
  for (int round = 0; round < 2; round++) {
#pragma acc parallel loop copyout(a)
    for (int i = 0; i < 64; i++)
      a[i] += 7;
    for (int i = 0; i < 64; i++)
      CHECK_EQ(a[i], 7);
  }
}
