// Only the device's copy of the structure leads to memory that the host can see, so the host's copy
// says nothing about whether a wait can be dropped.
// RUN: %check-run %s -gpu=managed
#include "check.h"

static struct {
  int *count;
} holder;

int main(void) {
  int *count = calloc(1, sizeof *count), sum = 0;
#pragma acc enter data copyin(holder)
#pragma acc serial present(holder) deviceptr(count)
  holder.count = count;
  for (int k = 0; k < 4; k++) {
#pragma acc serial present(holder)
    ++*holder.count;
    sum += *count;
  }
  CHECK_EQ(sum, 1 + 2 + 3 + 4);
}
