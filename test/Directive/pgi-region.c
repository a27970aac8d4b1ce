// The directives of PGI's Accelerator model, whose sections may give the last index.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int storage[10] = {0}, *a = storage, n = 10;
#pragma acc data region copy(a[0:n - 1])
  {
#pragma acc region
#pragma acc for independent
    for (int i = 0; i < n; i++)
      a[i] = i;
#pragma acc region for present(a[0:n])
    for (int i = 0; i < n; i++)
      a[i] *= 2;
  }
  CHECK_EQ(a[9], 18);
}
