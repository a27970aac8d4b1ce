// Constant data is not written back: it may lie in pages that cannot be written.
// RUN: %check-run %s
#include "check.h"

struct weights {
  int left, right;
};
static const struct weights weights = {2, 3};
static const int scale = 10, table[2][2] = {{1, 2}, {3, 4}};

static int sum(const char *text, int n) {
  int total = 0;
#pragma acc kernels
  for (int i = 0; i < n; i++)
    total += text[i] - '0';
  return total;
}

int main(void) {
  int out[2];
#pragma acc kernels
  for (int i = 0; i < 2; i++)
    out[i] = scale * (weights.left * table[i][0] + weights.right * table[i][1]);
  CHECK(out[0] == 80 && out[1] == 180);
  CHECK_EQ(sum("12345", 5), 15);
}
