// A loop that steps its counter in its test is counted, unless something reads the counter later.
// RUN: %translate --dump=plan %s -I%S/../Inputs | FileCheck %s --check-prefix=PLAN
// RUN: %check-run %s
#include "check.h"
#include <stddef.h>

enum { ROWS = 9, COLUMNS = 40 };
static int u[ROWS][COLUMNS];

static void expect_rows(int first, int end) {
  for (int j = 0; j < ROWS; j++)
    for (int i = 0; i < COLUMNS; i++) {
      CHECK_EQ(u[j][i], j >= first && j < end ? (end - j) * i : 0);
      u[j][i] = 0;
    }
}

static void substitute(size_t n) {
#pragma acc kernels
  // PLAN: {{ }}[[@LINE+2]]: Moving the step of 'j' out of the loop's test
  // PLAN: {{ }}[[@LINE+1]]: Loop interchanged
  for (size_t j = n; j-- > 0;)
    for (int i = 0; i < COLUMNS; i++)
      u[j][i] = u[j + 1][i] + i;
  expect_rows(0, n);
}

static void step_first(int n, int least) {
#pragma acc parallel loop
  for (int i = 0; i < COLUMNS; i++) {
    // PLAN: {{ }}[[@LINE+1]]: Moving the step of 'j'
    for (int j = n; --j >= least;) {
      if (i == 0)
        continue;
      u[j][i] = u[j + 1][i] + i;
    }
  }
  expect_rows(least, n);
}

static void upwards(int n) {
#pragma acc kernels
  {
    int j = 1;
    // PLAN: {{ }}[[@LINE+1]]: Moving the step of 'j'
    while (j++ < n)
      for (int i = 0; i < COLUMNS; i++)
        u[j][i] = (n + 1 - j) * i;
  }
  expect_rows(2, n + 1);
}

static void count_down(unsigned n) {
#pragma acc parallel loop
  for (int i = 0; i < COLUMNS; i++) {
    unsigned j = n;
    u[ROWS - 1][i] = 0;
    // PLAN: {{ }}[[@LINE+1]]: Moving the step of 'j'
    while (j--)
      u[j][i] = u[j + 1][i] + i;
  }
  expect_rows(0, n);
}

// PLAN-NOT: Moving the step
static void counter_is_used(int n) {
  int left[COLUMNS], j = n;
#pragma acc parallel loop
  for (int i = 0; i < COLUMNS; i++) {
    int k = n, skipping = n;
    while (k-- > 0)
      u[k][i] = u[k + 1][i] + i;
    left[i] = k;
    while (skipping-- > 0)
      left[i] += 10, skipping--;
  }
  expect_rows(0, n);
  CHECK_EQ(left[COLUMNS - 1], (n + 1) / 2 * 10 - 1);
#pragma acc kernels
  while (j-- > 0)
    for (int i = 0; i < COLUMNS; i++)
      u[j][i] = u[j + 1][i] + i;
  expect_rows(0, n);
  CHECK_EQ(j, -1);
}

int main(void) {
  for (int n = 0; n < ROWS; n += 4) {
    substitute(n);
    step_first(n, 2);
    upwards(n);
    count_down(n);
    counter_is_used(n);
  }
}
