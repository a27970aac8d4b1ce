// CHECK_VISITS(header, slot) runs the loop `for (header)` serially and as a parallel loop, and
// checks that both count the same visits to each slot. Slots go from 0 to SLOTS - 1.
#include "check.h"

enum { SLOTS = 300 };

#define CHECK_VISITS(header, slot)                                                                 \
  do {                                                                                             \
    int got[SLOTS] = {0}, want[SLOTS] = {0};                                                       \
    PRAGMA(acc parallel loop copy(got))                                                            \
    for (header)                                                                                   \
      got[slot]++;                                                                                 \
    for (header)                                                                                   \
      want[slot]++;                                                                                \
    for (int s = 0; s < SLOTS; s++)                                                                \
      CHECK_EQ(got[s], want[s]);                                                                   \
  } while (0)
