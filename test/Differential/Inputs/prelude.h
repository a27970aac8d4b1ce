// The start of every generated program, in C and in C++.
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define ARRAY(type, a, n, skew, margin)                                                            \
  long a##_size = (n) + (skew) + 2 * (margin);                                                     \
  type *a##_block = malloc(a##_size * sizeof(type)), *a = a##_block + (margin) + (skew)
#define FILL(a, n, salt)                                                                           \
  for (long at = 0; at < (n); ++at)                                                                \
  (a)[at] = (at * at / 3 + at * 7 + (salt)) % 17 - 8
#define SHOW(a, n)                                                                                 \
  do {                                                                                             \
    unsigned long hash = 0;                                                                        \
    for (long at = 0; at < (n); ++at)                                                              \
      hash = hash * 1000003 + (unsigned long)(long)(a)[at];                                        \
    printf(" %s=%lx", #a, hash);                                                                   \
  } while (0)
#define SHOW_SCALAR(s) printf(" %s=%ld", #s, (long)(s))
#define RECORDS(type)                                                                              \
  typedef struct { type f0, f1; } RECORD_2_##type;                                                 \
  typedef struct { type f0, f1, f2; } RECORD_3_##type;                                             \
  typedef struct { type f0, f1, f2, f3; } RECORD_4_##type;
RECORDS(int)
RECORDS(unsigned)
RECORDS(long)
RECORDS(float)
RECORDS(double)

static inline void add_to(unsigned *target, unsigned value) { *target += value; }

// The rest is for the traced programs.

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef long double ldouble;
typedef double _Complex Complex;
typedef unsigned __attribute__((may_alias)) Bits32;
typedef unsigned long long __attribute__((may_alias)) Bits64;
typedef struct {
  unsigned kind : 3;
  uchar mark;
  unsigned low : 9, high : 5;
  int value;
} Item;

// An array is on the heap, or starts or ends at a page that cannot be read.
enum Memory { HEAP, PAGE_START, PAGE_END };
enum { PAGE = 1 << 16, GUARD = 1 << 21 };

static inline size_t whole_pages(size_t bytes) { return (bytes + PAGE - 1) / PAGE * PAGE; }

static inline void *place(size_t bytes, enum Memory memory) {
  if (memory == HEAP)
    return calloc(bytes, 1);
  size_t open = whole_pages(bytes);
  char *start =
      (char *)mmap(0, GUARD + open + GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(start + GUARD, open, PROT_READ | PROT_WRITE);
  return start + GUARD + (memory == PAGE_END ? open - bytes : 0);
}

static inline void release(void *array, size_t bytes, enum Memory memory) {
  size_t open = whole_pages(bytes);
  if (memory == HEAP)
    free(array);
  else
    munmap((char *)array - GUARD - (memory == PAGE_END ? open - bytes : 0), GUARD + open + GUARD);
}

// Neither the sign of a zero nor that of a NaN is part of a result.
static inline void show(long double value) { printf(" %.21Lg", value != value ? NAN : value + 0); }

#define CHECKSUM(type, value)                                                                      \
  static inline void show_##type(const type *a, long n) {                                          \
    unsigned long hash = 0;                                                                        \
    for (long i = 0; i < n; ++i)                                                                   \
      hash = hash * 1000003 + (unsigned long)(long)(value);                                        \
    printf(" #%lx", hash);                                                                         \
  }
CHECKSUM(Complex, __real__ a[i] * 3 + __imag__ a[i])
CHECKSUM(Item, a[i].kind + 8 * a[i].mark + 77 * a[i].low + 999 * a[i].high + 5L * a[i].value)

#define FUNCTIONS(type)                                                                            \
  CHECKSUM(type, a[i])                                                                             \
  static inline type bump_##type(type *x) { return ++*x; }                                         \
  static inline void put_##type(type *to, type value) { *to = value; }                             \
  static inline void clear_then_put_##type(type value, type *to) { *to = 0, *to += value; }
FUNCTIONS(uchar)
FUNCTIONS(int)
FUNCTIONS(unsigned)
FUNCTIONS(long)
FUNCTIONS(size_t)
FUNCTIONS(float)
FUNCTIONS(double)
FUNCTIONS(ldouble)

// The `volatile` keeps a compiler from taking the declared alignment on trust.
static inline int misalignment(const void *object, int alignment) {
  volatile size_t address = (size_t)object;
  return (int)(address % alignment);
}

#ifdef __cplusplus
template <class T> void assign(T &to, const T &value) { to = value; }

template <class T> struct Span {
  T *data;
  T &operator[](long i) const { return data[i]; }
};

// A copy of its bytes would point into the original.
template <class T> struct Buffer {
  T cells[4] = {1, 2}, *at = cells;
  Buffer() = default;
  Buffer(const Buffer &other)
      : cells{other.cells[0], other.cells[1], other.cells[2], other.cells[3]} {}
};

struct Pair {
  unsigned first, second;
  unsigned mixed() const { return 7 * first + second; }
  unsigned plus(unsigned more) const { return 5 * first + more; }
};
#endif
