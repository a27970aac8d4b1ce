// A load or a division that the program guards is not made ahead of its guard, on host or device.
// RUN: %check-run %s
#include "check.h"

enum { N = 260 };

static void run(int *out, const int *optional, int used, int divisor) {
#pragma acc parallel loop copy(out[0:N]) copyin(optional[0:used])
  for (int i = 0; i < N; i++) {
    if (i < used)
      out[i] += optional[i];
    out[i] += optional ? optional[0] : 7;
    if (divisor != 0) {
#pragma acc loop seq
      for (int k = 0; k < 6 / divisor; k++)
        out[i]++;
    }
  }
#pragma acc parallel copy(out[0:N])
  if (divisor != 0) {
#pragma acc loop
    for (int i = 0; i < N / divisor; i++)
      out[i] += 100;
  }
#pragma acc parallel loop copy(out[0:N])
  for (int i = 0; i < divisor; i++)
#pragma acc loop
    for (int j = 0; j < N / divisor; j++)
      out[i * (N / divisor) + j] += 1000;
}

int main(void) {
  int out[N] = {0}, three[3] = {1, 2, 3};
  run(out, NULL, 0, 0);
  run(out, three, 3, 2);
  for (int i = 0; i < N; i++)
    CHECK_EQ(out[i], 1011 + (i < 3 ? i + 1 : 0) + (i < N / 2 ? 100 : 0));
}
