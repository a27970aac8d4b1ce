// CUDA's atomic functions, for a CPU compiler. Each returns the value that it found.
#pragma once

#define GANGWAY_ATOMIC(name, builtin, T)                                                           \
  __attribute__((always_inline)) inline T name(T *address, T value) {                              \
    return builtin(address, value, __ATOMIC_RELAXED);                                              \
  }

#define GANGWAY_ATOMIC_CAS(T)                                                                      \
  __attribute__((always_inline)) inline T atomicCAS(T *address, T expected, T value) {             \
    return __sync_val_compare_and_swap(address, expected, value);                                  \
  }

#define GANGWAY_INTEGER_ATOMICS(T)                                                                 \
  GANGWAY_ATOMIC(atomicAdd, __atomic_fetch_add, T)                                                 \
  GANGWAY_ATOMIC(atomicAnd, __atomic_fetch_and, T)                                                 \
  GANGWAY_ATOMIC(atomicOr, __atomic_fetch_or, T)                                                   \
  GANGWAY_ATOMIC(atomicXor, __atomic_fetch_xor, T)                                                 \
  GANGWAY_ATOMIC(atomicMin, __atomic_fetch_min, T)                                                 \
  GANGWAY_ATOMIC(atomicMax, __atomic_fetch_max, T)                                                 \
  GANGWAY_ATOMIC(atomicExch, __atomic_exchange_n, T)                                               \
  GANGWAY_ATOMIC_CAS(T)

GANGWAY_INTEGER_ATOMICS(int)
GANGWAY_INTEGER_ATOMICS(unsigned)
GANGWAY_INTEGER_ATOMICS(unsigned long long)
GANGWAY_ATOMIC(atomicSub, __atomic_fetch_sub, int)
GANGWAY_ATOMIC(atomicSub, __atomic_fetch_sub, unsigned)
GANGWAY_ATOMIC(atomicAnd, __atomic_fetch_and, long long)
GANGWAY_ATOMIC(atomicOr, __atomic_fetch_or, long long)
GANGWAY_ATOMIC(atomicXor, __atomic_fetch_xor, long long)
GANGWAY_ATOMIC(atomicMin, __atomic_fetch_min, long long)
GANGWAY_ATOMIC(atomicMax, __atomic_fetch_max, long long)
GANGWAY_ATOMIC(atomicAdd, __atomic_fetch_add, float)
GANGWAY_ATOMIC(atomicAdd, __atomic_fetch_add, double)
GANGWAY_ATOMIC_CAS(unsigned short)

#undef GANGWAY_INTEGER_ATOMICS
#undef GANGWAY_ATOMIC_CAS
#undef GANGWAY_ATOMIC

__attribute__((always_inline)) inline float atomicExch(float *address, float value) {
  __atomic_exchange(address, &value, &value, __ATOMIC_RELAXED);
  return value;
}

__attribute__((always_inline)) inline unsigned atomicInc(unsigned *address, unsigned last) {
  unsigned old = __atomic_load_n(address, __ATOMIC_RELAXED);
  while (!__atomic_compare_exchange_n(address, &old, old >= last ? 0 : old + 1, false,
                                      __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
  return old;
}
