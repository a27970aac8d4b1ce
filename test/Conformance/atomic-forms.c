// Atomic read, write, update and capture, on operands of each width.
// RUN: %check-run %s
#include "check.h"

int main(void) {
  enum { N = 200 };
  unsigned char bytes[4] = {0};
  short down = 0;
  int next = 0, tickets[N] = {0}, flip = 3, last = -1;
  long long wide = 0;
  float half = 0;
  double scale = 1;
#pragma acc parallel loop copy(down, next, flip, last, wide, half, scale)
  for (int i = 0; i < N; ++i) {
    int mine, seen;
#pragma acc atomic
    bytes[i % 4]++;
#pragma acc atomic update
    down = down - 2;
#pragma acc atomic
    flip = 10 - flip;
#pragma acc atomic
    wide += 1LL << 33;
#pragma acc atomic
    scale *= i % 50 ? 1 : 2;
#pragma acc atomic capture
    mine = next++;
#pragma acc atomic capture
    {
      half += 0.5f;
      seen = half;
    }
#pragma acc atomic write
    last = 7;
#pragma acc atomic read
    seen = last;
    tickets[mine] += seen;
  }
  CHECK(bytes[0] == N / 4 && bytes[3] == N / 4 && down == -2 * N && flip == 3);
  CHECK(wide == (long long)N << 33 && scale == 16 && half == N / 2);
  for (int i = 0; i < N; ++i)
    CHECK_EQ(tickets[i], 7);
}
