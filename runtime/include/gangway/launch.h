/* Inline arithmetic with which a launcher sizes a launch and tests its arrays for overlap. */
#ifndef GANGWAY_LAUNCH_H
#define GANGWAY_LAUNCH_H

#include "abi.h"

#define GANGWAY_HELPER static __inline__ __attribute__((__unused__))

GANGWAY_HELPER gangway_size gangway_least(gangway_size a, gangway_size b) { return a < b ? a : b; }
GANGWAY_HELPER gangway_size gangway_most(gangway_size a, gangway_size b) { return a > b ? a : b; }
/* Launchers do their signed arithmetic in this type. */
__extension__ typedef __int128 gangway_wide;

/* No address reaches 2^62, so a size that stops there is as good as a greater one. */
GANGWAY_HELPER gangway_size gangway_positive(gangway_wide a) {
  const gangway_wide most = (gangway_wide)1 << 62;
  return (gangway_size)(a <= 0 ? 0 : a < most ? a : most);
}

/* `a op b`, for op one of + - * /, or 0 where that would raise a floating-point exception. */
GANGWAY_HELPER double gangway_quietly(double a, char op, double b) {
  if (!__builtin_isless(__builtin_fabs(a), 1e18) || !__builtin_isless(__builtin_fabs(b), 1e18) ||
      (op == '/' && __builtin_fabs(b) < 1e-18))
    return 0;
  return op == '+' ? a + b : op == '-' ? a - b : op == '*' ? a * b : a / b;
}

GANGWAY_HELPER gangway_wide gangway_wide_min(gangway_wide a, gangway_wide b) {
  return a < b ? a : b;
}
GANGWAY_HELPER gangway_wide gangway_wide_max(gangway_wide a, gangway_wide b) {
  return a > b ? a : b;
}

/* Rounds towards zero, and gives 0 where the conversion would raise an exception. */
GANGWAY_HELPER gangway_wide gangway_truncate(double a) {
  if (!__builtin_isless(__builtin_fabs(a), 18446744073709551616.0))
    return 0;
  return a < 0 ? -(gangway_wide)(gangway_size)-a : (gangway_wide)(gangway_size)a;
}

/* A pointer that may lie in a packed record. */
GANGWAY_HELPER gangway_word gangway_word_at(gangway_word address) {
  gangway_word value;
  __builtin_memcpy(&value, (const void *)address, sizeof value);
  return value;
}

/* A scalar of up to 8 bytes, in a word whose address serves as the scalar's own. */
GANGWAY_HELPER gangway_word gangway_bits(const void *scalar, gangway_size bytes) {
  gangway_word bits = 0;
  __builtin_memcpy(&bits, scalar, bytes);
  return bits;
}

/* How many gangs, workers or threads a gang has. */
GANGWAY_HELPER gangway_size gangway_owners(const gangway_shape *shape, unsigned owner) {
  return owner == GANGWAY_EACH_GANG     ? 1
         : owner == GANGWAY_EACH_WORKER ? shape->workers
                                        : shape->workers * shape->lanes;
}

GANGWAY_HELPER void *gangway_scratch_for(gangway_region *region, const gangway_shape *shape,
                                         unsigned owner, gangway_size bytes) {
  gangway_size gangs = (gangway_size)shape->grid[0] * shape->grid[1] * shape->grid[2];
  return gangway_region_scratch(region,
                                gangway_most(1, gangs * gangway_owners(shape, owner) * bytes));
}

/* Device addresses that a kernel may reach. */
typedef struct gangway_range {
  gangway_size begin, end;
} gangway_range;

GANGWAY_HELPER gangway_range gangway_range_of(const void *base, gangway_wide offset,
                                              gangway_wide bytes) {
  gangway_range range;
  range.begin = gangway_positive((gangway_wide)(gangway_size)base + offset);
  range.end = gangway_positive((gangway_wide)(gangway_size)base + offset + (bytes > 0 ? bytes : 0));
  return range;
}

/* The present block of an item; everything, if it has none. */
GANGWAY_HELPER gangway_range gangway_block_of(const gangway_item *item) {
  gangway_range everything = {0, ~(gangway_size)0};
  return item && item->present_bytes
             ? gangway_range_of(item->present_begin, 0, (gangway_word)item->present_bytes)
             : everything;
}

GANGWAY_HELPER int gangway_holds(gangway_range whole, gangway_range part) {
  return part.begin == part.end || (whole.begin <= part.begin && part.end <= whole.end);
}

GANGWAY_HELPER int gangway_are_apart(gangway_range a, gangway_range b) {
  return a.end <= b.begin || b.end <= a.begin || a.begin == a.end || b.begin == b.end;
}

/* The same for many pairs of ranges, each given by two positions in `pairs`. Inlined, its loop
 * would be unrolled for each of up to hundreds of pairs. */
static __attribute__((__unused__, __noinline__)) int
gangway_are_all_apart(const gangway_range *ranges, const unsigned short *pairs, unsigned count) {
  for (; count > 0; --count, pairs += 2)
    if (!gangway_are_apart(ranges[pairs[0]], ranges[pairs[1]]))
      return 0;
  return 1;
}

#endif
