// Asynchronous work does not happen until the program waits for it.
// RUN: %cc -acc=emulate %s -o %t && %t
#include "check.h"

int main(void) {
  int a[1] = {1};
#pragma acc serial copy(a) async(1)
  a[0] = 2;
  CHECK_EQ(a[0], 1);
#pragma acc wait(1)
  CHECK_EQ(a[0], 2);
}
