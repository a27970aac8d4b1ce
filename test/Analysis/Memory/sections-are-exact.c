// An inferred section holds every element that is touched and no other: each array lies between
// two pages that cannot be read, and the emulated device checks every access.
// RUN: %check-run %s
#include "check.h"
#include <sys/mman.h>
#include <unistd.h>

static int *fenced(int count, int at_end) {
  long page = sysconf(_SC_PAGESIZE);
  char *block = mmap(0, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(mprotect(block + page, page, PROT_READ | PROT_WRITE) == 0);
  int *a = at_end ? (int *)(block + 2 * page) - count : (int *)(block + page);
  for (int i = 0; i < count; ++i)
    a[i] = i + 1;
  return a;
}

#define COMPARE(count, ...)                                                                        \
  for (int at_end = 0; at_end < 2; ++at_end) {                                                     \
    const int *a = fenced(count, at_end);                                                          \
    long sum = 0; \
    _Pragma("acc serial copy(sum)") { __VA_ARGS__; }                                                                                \
    sum = -sum;                                                                                    \
    __VA_ARGS__;                                                                                   \
    CHECK_EQ(sum, 0);                                                                              \
  }

static int before(const int *a, int i) { return i == 0 ? 0 : a[i - 1]; }

static void compare(int m, int n, int ld) {
  COMPARE(n, for (int i = 0; i < n; ++i) if (i > 0 && i < n - 1) sum += a[i - 1] * a[i + 1]);
  COMPARE(
      n, for (int i = n - 1; i >= 0; --i) {
        if (i == n - 1)
          continue;
        sum += a[i + 1];
      });
  COMPARE(n, for (int i = 0; i < n; ++i) sum += before(a, i));
  COMPARE(n, for (int i = 0; i < n; ++i) sum += a[(i + 1) % n] * a[i > 0 ? i - 1 : 0]);
  COMPARE(n, for (int i = 0; i < n; ++i) for (int j = i + 1; j < n; ++j) sum += a[i] * a[j]);
  COMPARE(n, for (int i = 0; i < n; i += 4) for (int j = i; j < (i + 4 < n ? i + 4 : n); ++j) sum +=
             a[j]);
  COMPARE(n ? (n - 1) / 3 * 3 + 1 : 0, for (int i = 0; i < n; i += 3) sum += a[i]);
  COMPARE(n ? (n - 1) * ld + 1 : 0, for (int i = 0; i < n * ld; i += ld) sum += a[i]);
  COMPARE(m && n ? (m - 1) * ld + n : 0,
          for (int j = 0; j < m; ++j) for (int i = 0; i < n; ++i) sum += a[j * ld + i]);
  COMPARE(n, for (const int *p = a; p != a + n; ++p) sum += *p);
}

int main(void) {
  compare(5, 11, 13);
  compare(1, 1, 1);
  compare(0, 7, 9);
  compare(3, 0, 2);
}
