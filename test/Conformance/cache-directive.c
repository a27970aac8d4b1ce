// A cache directive leaves the answer as it was.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  int in[300], out[300];
  for (int i = 0; i < 300; ++i)
    in[i] = i * i;
#pragma acc parallel loop
  for (int i = 1; i < 299; ++i) {
#pragma acc cache(readonly: in[i - 1:3])
    out[i] = in[i - 1] - 2 * in[i] + in[i + 1];
  }
  for (int i = 1; i < 299; ++i)
    CHECK_EQ(out[i], 2);
}
