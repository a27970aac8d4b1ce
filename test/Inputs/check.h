// Checks for the host code of test programs, in C and C++. A check that fails prints its line and
// exits with status 2, which differs from the 1 of an error that the runtime reports.
#ifndef GANGWAY_TEST_CHECK_H
#define GANGWAY_TEST_CHECK_H

#include <stdio.h>
#include <stdlib.h>

static inline void check_true(int holds, const char *text, const char *file, int line) {
  if (holds)
    return;
  fprintf(stderr, "%s:%d: %s is false\n", file, line, text);
  exit(2);
}

// long double holds every 64-bit integer and every double exactly, so one function serves all.
static inline void check_equal(long double got, long double want, const char *text,
                               const char *file, int line) {
  if (got == want)
    return;
  fprintf(stderr, "%s:%d: %s is %.21Lg, expected %.21Lg\n", file, line, text, got, want);
  exit(2);
}

#define CHECK(...) check_true(!!(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

// Compares two real numbers. Use CHECK for pointers, complex numbers and objects.
#define CHECK_EQ(got, want)                                                                        \
  check_equal((long double)(got), (long double)(want), #got, __FILE__, __LINE__)

// Writes a directive inside a macro.
#define PRAGMA(...) _Pragma(#__VA_ARGS__)

#endif
