// The section of `to` is put together from a present part, the host's elements, and the block that the
// same region makes for `from`. What it writes to that block must still reach the host.
// RUN: %check-run %s
#include "check.h"

static void fill(int *to, const int *from, int n) {
#pragma acc serial
  {
    const int first = from[0] + from[1];
    for (int i = 0; i < n; i++)
      to[i] += first;
  }
}

static void check_block_of_same_region(void) {
  int a[100];
  for (int i = 0; i < 100; i++)
    a[i] = i;
#pragma acc data copy(a[0:10])
  fill(a, a + 50, 100);
  for (int i = 0; i < 100; i++)
    CHECK_EQ(a[i], i + 101);
}

// What a section leaves out between its rows is the host's too.
static void check_gaps_of_present_block(void) {
  int a[10][10], one[2] = {1, 0};
  for (int i = 0; i < 100; i++)
    a[i / 10][i % 10] = i;
#pragma acc data copy(a[0:5][0:4])
  fill(&a[0][0], one, 100);
  for (int i = 0; i < 100; i++)
    CHECK_EQ(a[i / 10][i % 10], i + 1);
}

int main(void) {
  check_block_of_same_region();
  check_gaps_of_present_block();
}
