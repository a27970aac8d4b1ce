/* The host's versions of the functions that nvc declares by itself. Where a file uses atomicAdd
 * and does not declare it, the compiler includes this and makes that name a macro for
 * gangway_nvc_atomicAdd. Device code has its own versions; see Frontend/Lower/NvcBuiltins.cpp.
 *
 * It comes before the program's own text, so it includes no other header. */
#ifndef GANGWAY_BUILTINS_H
#define GANGWAY_BUILTINS_H
#pragma GCC system_header

#ifdef __cplusplus
#define GANGWAY_OVERLOAD static inline
#else
#define GANGWAY_OVERLOAD static __inline__ __attribute__((__overloadable__))
#endif

/* __ATOMIC_SEQ_CST, which preprocessed text does not define. */
#define GANGWAY_IN_ORDER 5

#define GANGWAY_SWAP(type)                                                                         \
  GANGWAY_OVERLOAD type gangway_nvc_atomicCAS(type *object, type expected, type desired) {         \
    __atomic_compare_exchange(object, &expected, &desired, 0, GANGWAY_IN_ORDER, GANGWAY_IN_ORDER); \
    return expected;                                                                               \
  }

/* Stores `result`, which speaks of `old` and `value`, and returns `old`. */
#define GANGWAY_UPDATE(type, name, result)                                                         \
  GANGWAY_OVERLOAD type gangway_nvc_##name(type *object, type value) {                             \
    type old = 0, next;                                                                            \
    do                                                                                             \
      next = (type)(result);                                                                       \
    while (                                                                                        \
        !__atomic_compare_exchange(object, &old, &next, 0, GANGWAY_IN_ORDER, GANGWAY_IN_ORDER));   \
    return old;                                                                                    \
  }

/* Sums are worked out in `work`, so that those of signed integers wrap around. */
#define GANGWAY_NUMBER(type, work)                                                                 \
  GANGWAY_SWAP(type)                                                                               \
  GANGWAY_UPDATE(type, atomicAdd, (work)old + (work)value)                                         \
  GANGWAY_UPDATE(type, atomicSub, (work)old - (work)value)                                         \
  GANGWAY_UPDATE(type, atomicExch, value)                                                          \
  GANGWAY_UPDATE(type, atomicMin, value < old ? value : old)                                       \
  GANGWAY_UPDATE(type, atomicMax, value > old ? value : old)

#define GANGWAY_INTEGER(type)                                                                      \
  GANGWAY_NUMBER(type, unsigned long)                                                              \
  GANGWAY_UPDATE(type, atomicAnd, (old & value))                                                   \
  GANGWAY_UPDATE(type, atomicOr, old | value)                                                      \
  GANGWAY_UPDATE(type, atomicXor, old ^ value)

GANGWAY_INTEGER(int)
GANGWAY_INTEGER(unsigned)
GANGWAY_INTEGER(long)
GANGWAY_INTEGER(unsigned long)
GANGWAY_INTEGER(long long)
GANGWAY_INTEGER(unsigned long long)
GANGWAY_NUMBER(float, float)
GANGWAY_NUMBER(double, double)
GANGWAY_SWAP(unsigned short)

/* These two count round from 0 to `last`. The device runs this code too. */
#define GANGWAY_COUNT(name, result)                                                                \
  GANGWAY_OVERLOAD unsigned gangway_nvc_##name(unsigned *object, unsigned last) {                  \
    unsigned old, found = 0;                                                                       \
    do {                                                                                           \
      old = found;                                                                                 \
      found = gangway_nvc_atomicCAS(object, old, result);                                          \
    } while (found != old);                                                                        \
    return old;                                                                                    \
  }
GANGWAY_COUNT(atomicInc, old >= last ? 0 : old + 1)
GANGWAY_COUNT(atomicDec, old == 0 || old > last ? last : old - 1)

/* Programs build atomics of their own from these and atomicCAS. */
#define GANGWAY_SAME_BITS(to, name, from)                                                          \
  static __inline__ to gangway_nvc_##name(from value) { return __builtin_bit_cast(to, value); }
GANGWAY_SAME_BITS(long long, __double_as_longlong, double)
GANGWAY_SAME_BITS(double, __longlong_as_double, long long)
GANGWAY_SAME_BITS(int, __float_as_int, float)
GANGWAY_SAME_BITS(float, __int_as_float, int)
GANGWAY_SAME_BITS(unsigned, __float_as_uint, float)
GANGWAY_SAME_BITS(float, __uint_as_float, unsigned)

#ifdef __cplusplus
extern "C" {
int printf(const char *, ...);
#endif

#ifdef _OPENACC
int gangway_host_gang(void);
static __inline__ int gangway_nvc___pgi_gangidx(void) { return gangway_host_gang(); }
#else
static __inline__ int gangway_nvc___pgi_gangidx(void) { return 0; }
#endif
static __inline__ int gangway_nvc___pgi_workeridx(void) { return 0; }
static __inline__ int gangway_nvc___pgi_vectoridx(void) { return 0; }
static __inline__ int gangway_nvc___builtin_is_device_code(void) { return 0; }
static __inline__ void gangway_nvc___threadfence(void) { __atomic_thread_fence(GANGWAY_IN_ORDER); }

#ifdef __cplusplus
}
#endif

#undef GANGWAY_SAME_BITS
#undef GANGWAY_COUNT
#undef GANGWAY_INTEGER
#undef GANGWAY_NUMBER
#undef GANGWAY_UPDATE
#undef GANGWAY_SWAP
#undef GANGWAY_IN_ORDER
#undef GANGWAY_OVERLOAD

#endif
