// More than 2^32 iterations, and an array of more than 4 GiB.
// RUN: %check-on-gpu %s
#include "check.h"

int main(void) {
  long n = (1L << 32) + 1000, total = 0;
  int rows = 70000, columns = 70001;
#pragma acc parallel loop collapse(2) reduction(+:total)
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      total += 1;
  CHECK_EQ(total, (long)rows * columns);

  // Only the array's end is copied, so the host never touches the rest.
  unsigned char *bytes = malloc(n);
  total = 0;
#pragma acc data create(bytes[0:n])
  {
#pragma acc parallel loop
    for (long i = 0; i < n; i++)
      bytes[i] = 1 + (i >> 32);
#pragma acc parallel loop reduction(+:total)
    for (long i = n - 1; i >= 0; i--)
      total += bytes[i];
#pragma acc update self(bytes[n - 1001:1001])
  }
  CHECK_EQ(total, n + 1000);
  CHECK_EQ(bytes[n - 1001], 1);
  CHECK_EQ(bytes[n - 1000], 2);
}
