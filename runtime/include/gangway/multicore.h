/* Gangs on the host. A team of OpenMP threads runs one statement once for each gang:
 *
 *   int threads = gangway_team_begin(team);
 *   for (int thread = 0; thread < threads; ++thread)     // side by side, under OpenMP
 *     while (gangway_next_gang(team, thread)) { ... }
 *   gangway_team_end(team);
 *
 * The functions that are not inline are part of the runtime's ABI, whose version abi.h gives. */
#ifndef GANGWAY_MULTICORE_H
#define GANGWAY_MULTICORE_H

#include "launch.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

enum gangway_operator {
  GANGWAY_ADD,
  GANGWAY_MULTIPLY,
  GANGWAY_MAX,
  GANGWAY_MIN,
  GANGWAY_AND,
  GANGWAY_OR,
  GANGWAY_XOR,
  GANGWAY_LOGICAL_AND,
  GANGWAY_LOGICAL_OR,
  /* In MAX and MIN a NaN gives way to a number. So it does in these, whose identity is a NaN. */
  GANGWAY_MAX_NUMBER,
  GANGWAY_MIN_NUMBER,
  /* In these a number gives way to a NaN. */
  GANGWAY_MAX_OR_NAN,
  GANGWAY_MIN_OR_NAN
};

typedef struct gangway_reduction {
  unsigned op;
  unsigned type; /* Of each element. */
} gangway_reduction;

enum gangway_team_form {
  GANGWAY_TEAM_ALONE = 0,  /* One gang, on the calling thread. */
  GANGWAY_TEAM_CORES = 1,  /* With no number of gangs, one for each core. */
  GANGWAY_TEAM_IN_TURN = 2 /* One gang after another, on the calling thread. */
};

/* All zeros is a team of one. */
typedef struct gangway_team {
  unsigned form;
  unsigned dimension;    /* From 0: the one that has the cores. */
  gangway_word gangs[3]; /* 0 where no clause says. */
  gangway_site *site;
  const gangway_type *types;
  const gangway_reduction *reductions;
  unsigned reduction_count;
  /* The runtime's. */
  int has_started;
  void *state;
} gangway_team;

int gangway_team_begin(gangway_team *team);
int gangway_next_gang(gangway_team *team, int thread);
/* Adds the gangs' parts to the originals, in the order of the gangs. */
void gangway_team_end(gangway_team *team);

typedef struct gangway_gang {
  gangway_size number, count;
} gangway_gang;

/* Where the calling thread's gang lies along a dimension. Outside a team, it is the only one. */
gangway_gang gangway_this_gang(unsigned dimension);
int gangway_gang_is_alone(void);
/* The gang's own part of a reduction, which starts as the operator's identity. A gang that is alone
 * gets the original. */
void *gangway_gang_part(unsigned reduction, void *original, gangway_size bytes);

/* gangway_exchange, where the processor has no such thing. With no `desired`, it only reads. */
int gangway_locked_exchange(void *object, void *expected, const void *desired, gangway_size bytes);

#ifdef __cplusplus
}
#endif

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
