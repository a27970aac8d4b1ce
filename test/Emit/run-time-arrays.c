// A variable-length array is released on every way out of its block: all of these together would
// overflow the device's heap.
// RUN: %check-run %s
#include "check.h"

#pragma acc routine seq
static long ends(int n) {
  long row[n];
  row[0] = 1;
  row[n - 1] = n;
  if (n % 2)
    return row[0] + row[n - 1];
  return row[n - 1];
}

int main(void) {
  long total = 0, expected = 0;
#pragma acc serial copy(total)
  for (int n = 2; n < 100000; n += 1001)
    total += ends(n);
  for (int n = 2; n < 100000; n += 1001)
    expected += ends(n);
  CHECK_EQ(total, expected);
}
