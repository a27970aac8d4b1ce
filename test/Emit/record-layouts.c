// The device finds every field where the host put it.
// RUN: %check-run %s
#include "check.h"

struct __attribute__((packed)) packed {
  char tag;
  int wide : 30;
  unsigned straddles : 20;
  double value;
};
struct gaps {
  unsigned a : 3, : 5, : 0, b : 9;
  long : 13;
  long c : 40;
  _Alignas(32) short far;
};
struct empty {};
union overlay {
  char first;
  unsigned bits;
  float real;
};
struct flexible {
  char count;
  struct empty nothing;
  int items[];
};

#pragma acc routine seq
static unsigned bits_of_two(int which) {
  static const union overlay table[] = {{.first = 1}, {.real = 2}};
  return table[which].bits;
}

int main(void) {
  struct packed p[2] = {{0}, {1, -5, 1000000, 2.5}};
  struct gaps g = {.a = 5, .b = 300, .c = -(1L << 35), .far = 7};
  struct flexible *f = malloc(4 * sizeof(int));
  char *bytes = (char *)f;
  f->count = 2;
  f->items[2] = 40;
  unsigned bits = 0;
#pragma acc serial copy(p, g, bits, bytes[0 : 4 * sizeof(int)])
  {
    p[1].wide *= 2;
    p[1].straddles++;
    p[1].value += p[1].tag;
    g.far += g.a - 6 < 0;
    g.b += g.a;
    g.c /= 2;
    struct flexible *same = (struct flexible *)bytes;
    same->items[same->count] += 2;
    bits = bits_of_two(p[1].tag);
  }
  CHECK_EQ(p[1].wide, -10);
  CHECK_EQ(p[1].straddles, 1000001);
  CHECK_EQ(p[1].value, 3.5);
  CHECK_EQ(g.far, 8);
  CHECK_EQ(g.b, 305);
  CHECK_EQ(g.c, -(1L << 34));
  CHECK_EQ(f->items[2], 42);
  CHECK_EQ(bits, 0x40000000);
}
