// C that CUDA lacks keeps its meaning in device code.
// RUN: %check-run %s -lm
#include "check.h"
#include <assert.h>
#include <complex.h>
#include <math.h>
#include <string.h>

struct __attribute__((packed)) record {
  char tag;
  double value;
  signed small : 3;
};
union word {
  float real;
  unsigned bits;
};

static double evaluate(int n, double grid[n][n], int which) {
  static const int primes[] = {2, 3, 5, 7};
  int new = which, this = n, float3 = 3, threadIdx = 4;
  switch (which) {
  case 0 ... 1:
    return grid[n - 1][which] + primes[which + 2];
  case 2:
    return cimag(csqrt(-4.0 * n * n)) + fmod(n, 2);
  case 3: {
    struct record r = {.value = 1.5, .small = -2};
    return r.value + r.small + r.tag + (int[]){1, 2, 3}[n - 1];
  }
  case 4:
    return (union word){.real = 1}.bits + _Generic(n, int: 1, default: 2);
  case 5: {
    char *text = malloc(8);
    assert(text);
    memcpy(text, "abc", 4);
    size_t length = strlen(text) + !strcmp(text, "abc");
    free(text);
    return length;
  }
  default:
    if (which == 6)
      goto names;
    return ({
      int twice = 2 * n;
      twice ?: 1;
    });
  }
names:
  return new + this + float3 + threadIdx;
}

int main(void) {
  int n = 3;
  double grid[n][n], got[8];
  for (int i = 0; i < n * n; ++i)
    grid[i / n][i % n] = i;
#pragma acc parallel loop
  for (int which = 0; which < 8; ++which)
    got[which] = evaluate(n, grid, which);
  for (int which = 0; which < 8; ++which)
    CHECK_EQ(got[which], evaluate(n, grid, which));
}
