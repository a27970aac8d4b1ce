// For tests of what the language means. ON_BOTH(f()) runs a function full of assertions on the
// host, which shows that they are right, and then on the device.
#ifndef GANGWAY_TEST_ON_BOTH_H
#define GANGWAY_TEST_ON_BOTH_H

#undef NDEBUG
#include "check.h"
#include <assert.h>

#define ON_BOTH(...)                                                                                 \
  do {                                                                                               \
    int finished = 0;                                                                                \
    __VA_ARGS__;                                                                                   \
    _Pragma("acc serial copy(finished)") { \
      __VA_ARGS__;                                                                                   \
      finished = 1;                                                                                  \
    }                                                                                                \
    CHECK(finished);                                                                                 \
  } while (0)

#endif
