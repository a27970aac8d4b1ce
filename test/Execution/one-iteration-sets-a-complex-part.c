// One iteration of an independent loop may set a part of a complex variable, and the other stays.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  double _Complex z = 3;
#pragma acc parallel loop copy(z)
  for (int i = 0; i < 100; i++)
    if (i == 42)
      __imag__ z = 9;
  CHECK_EQ(__real__ z * 10 + __imag__ z, 39);
}
