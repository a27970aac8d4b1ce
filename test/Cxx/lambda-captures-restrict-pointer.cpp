// A lambda may capture a restrict pointer by reference.
// RUN: %check-run %s
#include "check.h"

static void twice(int *__restrict out, const int *__restrict in) {
#pragma acc parallel loop gang copyout(out[0:64]) copyin(in[0:64])
  for (int j = 0; j < 2; j++) {
    auto row = [&] {
#pragma acc loop vector
      for (int i = 0; i < 32; i++)
        out[32 * j + i] = 2 * in[32 * j + i];
    };
    row();
  }
}

int main() {
  int in[64] = {}, out[64];
  in[40] = 21;
  twice(out, in);
  CHECK_EQ(out[40], 42);
}
