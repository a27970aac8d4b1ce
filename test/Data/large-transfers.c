// Transfers that are staged in chunks arrive whole, at odd sizes and alignments.
// RUN: %check-run %s
#include "check.h"
#include <openacc.h>

int main(void) {
  enum { STRIDE = 4099 };
  const long sizes[] = {(1 << 16) + 1, (1 << 20) - 1, (9 << 20) + 3};
  for (int s = 0; s < 3; s++) {
    long n = sizes[s];
    unsigned char *bytes = malloc(n + 4);
    for (long i = 0; i < n + 4; i++)
      bytes[i] = i % 251;
#pragma acc parallel loop copy(bytes[3:n]) async(s == 1 ? 1 : acc_async_sync)
    for (long i = 3; i < n + 3; i += STRIDE)
      bytes[i]++;
#pragma acc wait
    long wrong = 0;
    for (long i = 0; i < n + 4; i++)
      wrong += bytes[i] != i % 251 + (i % STRIDE == 3 && i < n + 3);
    CHECK_EQ(wrong, 0);
    free(bytes);
  }
}
