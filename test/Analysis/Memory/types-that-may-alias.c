// Each loop copies an element to the next through a type that may alias a float, so the first value
// runs through the whole array.
// RUN: %check-run %s -DWORD=Marked
// RUN: %check-run %s -DWORD=unsigned -fno-strict-aliasing
#include "check.h"

enum { N = 300 };
typedef unsigned __attribute__((may_alias)) Marked;
#ifndef WORD
#define WORD Marked
#endif

union Either {
  float real;
  unsigned bits;
};

static void by_word(float *values, const WORD *bits) {
#pragma acc kernels copy(values[0:N])
  for (int i = 1; i < N; i++)
    values[i] = bits[i - 1] ? 1.0f : 0.0f;
}

static void by_byte(float *values, const unsigned char *bytes) {
#pragma acc kernels copy(values[0:N])
  for (int i = 1; i < N; i++)
    values[i] = bytes[4 * i - 1] ? 1.0f : 0.0f;
}

static void by_union(union Either *to, const union Either *from) {
#pragma acc kernels copy(to[0:N])
  for (int i = 1; i < N; i++)
    to[i].real = from[i - 1].bits ? 1.0f : 0.0f;
}

int main(void) {
  static float words[N] = {1}, bytes[N] = {1};
  static union Either both[N] = {{1}};
  by_word(words, (const WORD *)words);
  by_byte(bytes, (const unsigned char *)bytes);
  by_union(both, both);
  for (int i = 0; i < N; i++)
    CHECK(words[i] == 1 && bytes[i] == 1 && both[i].real == 1);
}
