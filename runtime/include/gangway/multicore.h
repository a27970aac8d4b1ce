/* Inline code with which gangs on the host share out their loops and do atomic operations. */
#ifndef GANGWAY_MULTICORE_H
#define GANGWAY_MULTICORE_H

#include "launch.h"

#define GANGWAY_MOST_LOOPS 6

/* A gang's iterations of a nest of loops. */
typedef struct gangway_portion {
  gangway_size trips[GANGWAY_MOST_LOOPS], first[GANGWAY_MOST_LOOPS];
  gangway_size left;
  int has_last;
  /* Where the gangs take turns instead. */
  gangway_gang gang;
  gangway_size owner, chunk, rounds;
} gangway_portion;

/* Of a loop that has at least one trip, and whose counter is `distance` short of its bound. */
GANGWAY_HELPER gangway_size gangway_trips(gangway_size distance, gangway_word step, int inclusive) {
  return step > 0 ? (distance - !inclusive) / (gangway_size)step + 1 : 1;
}

/* Gives the gang one block of the iterations that `trips` make, in their order. */
GANGWAY_HELPER void gangway_deal(gangway_portion *share, unsigned depth, unsigned dimension) {
  const gangway_gang gang = gangway_this_gang(dimension);
  gangway_size total = 1, each, extra, first;
  unsigned level;
  for (level = 0; level < depth; ++level)
    total *= share->trips[level];
  each = total / gang.count;
  extra = total % gang.count;
  first = gang.number * each + gangway_least(gang.number, extra);
  share->left = each + (gang.number < extra);
  share->has_last = share->left != 0 && first + share->left == total;
  for (level = depth; share->left != 0 && level-- > 0; first /= share->trips[level])
    share->first[level] = first % share->trips[level];
}

/* The number of the iteration at which a loop starts. Only its first run starts in the middle. */
GANGWAY_HELPER gangway_size gangway_enter_loop(gangway_portion *share, unsigned level) {
  const gangway_size first = share->first[level];
  share->first[level] = 0;
  return first;
}

/* How many iterations this run of the innermost loop has. */
GANGWAY_HELPER gangway_size gangway_take(gangway_portion *share, unsigned level,
                                         gangway_size first) {
  const gangway_size count = gangway_least(share->trips[level] - first, share->left);
  share->left -= count;
  return count;
}

GANGWAY_HELPER int gangway_goes_on(const gangway_portion *share, unsigned level,
                                   gangway_size trip) {
  return share->left != 0 && trip < share->trips[level];
}

GANGWAY_HELPER gangway_size *gangway_trips_of(gangway_portion *share, unsigned level) {
  return &share->trips[level];
}

GANGWAY_HELPER int gangway_has_last(const gangway_portion *share) { return share->has_last; }

/* For a loop that is not counted beforehand: each gang steps through all of it, and they take turns
 * of `chunk` iterations. With no chunk the turns grow, which suits short loops and long ones. */
GANGWAY_HELPER void gangway_deal_turns(gangway_portion *share, gangway_word chunk,
                                       unsigned dimension) {
  share->gang = gangway_this_gang(dimension);
  share->chunk = gangway_positive(chunk);
  share->left = gangway_most(share->chunk, 1);
}

GANGWAY_HELPER int gangway_is_turn(gangway_portion *share) {
  if (share->left == 0) {
    if (++share->owner == share->gang.count) {
      share->owner = 0;
      ++share->rounds;
    }
    share->left = share->chunk ? share->chunk : 1 + share->rounds / 4;
  }
  --share->left;
  return share->has_last = share->owner == share->gang.number;
}

#ifdef __cplusplus
/* Only for its type, which has no qualifiers. */
template <class gangway_any> gangway_any gangway_value_of(gangway_any);
#endif

/* __ATOMIC_SEQ_CST, which preprocessed text does not define. */
#define GANGWAY_ORDERED 5

#define GANGWAY_EXCHANGE_AS(type)                                                                  \
  if (bytes == sizeof(type) && (gangway_size)object % sizeof(type) == 0) {                         \
    type before, after;                                                                            \
    int done;                                                                                      \
    __builtin_memcpy(&before, expected, sizeof(type));                                             \
    __builtin_memcpy(&after, desired, sizeof(type));                                               \
    done = __atomic_compare_exchange_n((type *)object, &before, after, 0, GANGWAY_ORDERED,         \
                                       GANGWAY_ORDERED);                                           \
    __builtin_memcpy(expected, &before, sizeof(type));                                             \
    return done;                                                                                   \
  }

/* Stores `desired` if the object holds `expected`, and otherwise updates that and returns 0. */
GANGWAY_HELPER __attribute__((__always_inline__)) int
gangway_exchange(void *object, void *expected, const void *desired, gangway_size bytes) {
  GANGWAY_EXCHANGE_AS(unsigned char)
  GANGWAY_EXCHANGE_AS(unsigned short)
  GANGWAY_EXCHANGE_AS(unsigned)
  GANGWAY_EXCHANGE_AS(gangway_size)
  return gangway_locked_exchange(object, expected, desired, bytes);
}

#define GANGWAY_LOAD_AS(type)                                                                      \
  if (bytes == sizeof(type) && (gangway_size)object % sizeof(type) == 0) {                         \
    const type found = __atomic_load_n((type *)object, GANGWAY_ORDERED);                           \
    __builtin_memcpy(value, &found, sizeof(type));                                                 \
    return;                                                                                        \
  }

GANGWAY_HELPER __attribute__((__always_inline__)) void gangway_load(void *object, void *value,
                                                                    gangway_size bytes) {
  GANGWAY_LOAD_AS(unsigned char)
  GANGWAY_LOAD_AS(unsigned short)
  GANGWAY_LOAD_AS(unsigned)
  GANGWAY_LOAD_AS(gangway_size)
  gangway_locked_exchange(object, value, 0, bytes); /* NOLINT(modernize-use-nullptr): C too. */
}

#endif
