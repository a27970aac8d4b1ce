// An implicitly copied record comes back when the region writes to its buffer through its pointer.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  struct {
    double buffer[20], *first;
  } small = {0};
  small.first = small.buffer;
#pragma acc parallel loop
  for (int i = 0; i < 20; i++)
    small.first[i] = i;
  CHECK(small.first == small.buffer);
  CHECK_EQ(small.buffer[19], 19);
}
