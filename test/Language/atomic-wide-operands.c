// RUN: %check-run %s -w
#include "check.h"
#include <complex.h>

int main(void) {
  long double total = 0;
  double complex turned = 1;
#pragma acc parallel loop copy(total, turned)
  for (int i = 0; i < 65; i++) {
#pragma acc atomic
    total += i;
#pragma acc atomic
    turned *= I;
  }
  CHECK(total == 2080 && turned == I);
}
