// RUN: %check-run %s -Wno-bitfield-constant-conversion
// Bit-fields, unions, packed structs and flexible members have the host's layout.
#include "on_both.h"
#include <stddef.h>

struct flags {
  unsigned low : 3;
  int negative : 5;
  unsigned : 0;
  unsigned long wide : 40;
  _Bool on : 1;
};
struct __attribute__((packed)) packed {
  char tag;
  double value;
  short count;
};
struct variant {
  int kind;
  union {
    float real;
    unsigned bits;
    struct {
      short low, high;
    };
  };
};
struct message {
  int length;
  short payload[];
};

static void members(int one) {
  struct flags f = {7, -3, .on = 2};
  f.low += one;
  f.wide = -one;
  assert(f.low == 0 && f.low - 1 < 0 && f.negative-- == -3 && f.negative == -4 && f.on == 1);
  assert(f.wide == 0xffffffffff && (f.low = 9) == 1);
  struct variant v = {.real = one};
  assert(v.bits == 0x3f800000 && v.high == 0x3f80);
  _Alignas(32) char buffer[16] = {0};
  struct message *m = (struct message *)buffer;
  m->payload[one] = 0x0101;
  assert(buffer[offsetof(struct message, payload[one])] == 1 && (size_t)buffer % 32 == 0);
}

int main(void) {
  ON_BOTH(members(1));

  struct packed p[3] = {{'a', 1.5, 1}, {'b', 2.5, 2}, {'c', 3.5, 3}};
  struct flags f[3] = {{1, -1, 5, 0}, {2, -2, 6, 0}, {3, -3, 7, 0}};
#pragma acc parallel loop copy(p, f)
  for (int i = 0; i < 3; i++) {
    p[i].value += p[i].count + f[i].negative * 2;
    f[i].wide <<= 33;
    f[i].on = p[i].tag == 'c';
  }
  CHECK_EQ(p[2].value, 0.5);
  CHECK_EQ(f[2].wide, 7ul << 33);
  CHECK(f[2].on && !f[1].on && f[2].low == 3);
}
