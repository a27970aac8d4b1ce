// Offsets into an array need more than 32 bits.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  size_t size = (size_t)5 << 30, stride = (size_t)1 << 28;
  char *big = malloc(size);
  CHECK(big);
#pragma acc data create(big[0:size])
  {
#pragma acc parallel loop
    for (size_t i = 0; i < size; i += stride)
      big[i] = i / stride;
#pragma acc update self(big[size - stride:1], big[3 * stride:1])
  }
  CHECK_EQ(big[size - stride], 19);
  CHECK_EQ(big[3 * stride], 3);
}
