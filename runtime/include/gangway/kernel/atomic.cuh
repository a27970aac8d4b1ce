// OpenACC's atomic operations (version 3.4, section 2.12), on any scalar in any kind of memory:
//
//   x += v;      gangway::atomic_add(&x, v);
//   y = x *= v;  y = gangway::atomic_multiply<gangway::yield::after>(&x, v);
//
// An operation is one instruction where the GPU has one, and otherwise a compare-and-swap loop.
// Operands that no instruction can swap take a lock. Addition to a complex number goes part by
// part unless its value is captured.
#pragma once

#include "complex.cuh"
#include "traits.cuh"

namespace gangway {

// Which value of the object an operation gives.
enum class yield { nothing, before, after };

// Each operation and its result, for an object that holds x and an operand v.
#define GANGWAY_UPDATES(UPDATE)                                                                    \
  UPDATE(write, (void(x), v))                                                                      \
  UPDATE(add, x + v)                                                                               \
  UPDATE(subtract, x - v)                                                                          \
  UPDATE(multiply, (x * v))                                                                        \
  UPDATE(divide, x / v)                                                                            \
  UPDATE(remainder, x % v)                                                                         \
  UPDATE(shift_left, x << v)                                                                       \
  UPDATE(shift_right, x >> v)                                                                      \
  UPDATE(bit_and, (x & v))                                                                         \
  UPDATE(bit_or, x | v)                                                                            \
  UPDATE(bit_xor, x ^ v)                                                                           \
  UPDATE(logical_and, (x && v))                                                                    \
  UPDATE(logical_or, x || v)                                                                       \
  UPDATE(minimum, (v < x ? v : x))                                                                 \
  UPDATE(maximum, (v > x ? v : x))                                                                 \
  UPDATE(reverse_subtract, v - x)                                                                  \
  UPDATE(reverse_divide, v / x)                                                                    \
  UPDATE(reverse_remainder, v % x)                                                                 \
  UPDATE(reverse_shift_left, v << x)                                                               \
  UPDATE(reverse_shift_right, v >> x)

namespace update {

#define GANGWAY_UPDATE(name, result)                                                               \
  struct name {                                                                                    \
    template <class T, class V> __device__ static T apply(T x, V v) { return T(result); }          \
  };
GANGWAY_UPDATES(GANGWAY_UPDATE)
#undef GANGWAY_UPDATE

} // namespace update

// Not atomic: `x++` for the types and steps that C++ has no operator for.
template <class Update, class T, class V> __device__ __forceinline__ T post_update(T &x, V v) {
  T before = x;
  x = Update::apply(before, v);
  return before;
}

namespace atomics {

template <class T> constexpr bool is_swappable = sizeof(T) <= 8 && alignof(T) == sizeof(T);

template <class Word>
__device__ __forceinline__ Word compare_and_swap(Word *address, Word expected, Word desired) {
  return atomicCAS(address, expected, desired);
}

// The GPU swaps no single byte, so this swaps the word around it.
__device__ __forceinline__ unsigned char
compare_and_swap(unsigned char *address, unsigned char expected, unsigned char desired) {
#ifdef GANGWAY_EMULATED
  return __sync_val_compare_and_swap(address, expected, desired);
#else
  unsigned offset = (size_t)address % 4, shift = 8 * offset;
  unsigned *around = (unsigned *)(address - offset);
  unsigned seen = *(volatile unsigned *)around;
  while ((unsigned char)(seen >> shift) == expected) {
    unsigned found = atomicCAS(around, seen, seen ^ unsigned(expected ^ desired) << shift);
    if (found == seen)
      break;
    seen = found;
  }
  return seen >> shift;
#endif
}

template <class Update, class T, class V> __device__ __forceinline__ T by_swapping(T *x, V v) {
  word<T> *address = (word<T> *)x;
  word<T> found = *(volatile word<T> *)address, seen;
  do {
    seen = found;
    found = compare_and_swap(address, seen, bit_copy<word<T>>(Update::apply(bit_copy<T>(seen), v)));
  } while (found != seen);
  return bit_copy<T>(seen);
}

__device__ inline unsigned *lock_for(const void *address) {
  static unsigned locks[256];
  return &locks[(size_t)address / 16 % 256];
}

template <class Update, class T, class V> __device__ T under_lock(T *x, V v) {
  unsigned *lock = lock_for(x);
  while (atomicCAS(lock, 0u, 1u) != 0) {
  }
  __threadfence();
  T before = post_update<Update>(*x, v);
  __threadfence();
  atomicExch(lock, 0u);
  return before;
}

template <class Update>
constexpr bool is_sum = is_same<Update, update::add> || is_same<Update, update::subtract>;

// CUDA's functions that compare integers take `long long`, but not `long`.
template <class T> struct ordered_word_of {
  using type = T;
};
template <> struct ordered_word_of<long> {
  using type = long long;
};
template <> struct ordered_word_of<unsigned long> {
  using type = unsigned long long;
};
template <class T> using ordered_word = typename ordered_word_of<T>::type;

// Returns the former value.
template <class Update, class T, class V> __device__ __forceinline__ T exchange(T *x, V v) {
  constexpr bool is_word = is_swappable<T> && sizeof(T) >= 4;
  constexpr bool is_integral = is_word && is_integer<T> && is_integer<V>;
  if constexpr (!is_swappable<T>) {
    return under_lock<Update>(x, v);
  } else if constexpr (is_word && is_same<Update, update::write>) {
    return bit_copy<T>(atomicExch((word<T> *)x, bit_copy<word<T>>(T(v))));
  } else if constexpr (is_integral && is_sum<Update>) {
    return atomicAdd((word<T> *)x, Update::apply(word<T>(), v));
  } else if constexpr (is_integral && is_same<Update, update::bit_and>) {
    return atomicAnd((word<T> *)x, word<T>(v));
  } else if constexpr (is_integral && is_same<Update, update::bit_or>) {
    return atomicOr((word<T> *)x, word<T>(v));
  } else if constexpr (is_integral && is_same<Update, update::bit_xor>) {
    return atomicXor((word<T> *)x, word<T>(v));
  } else if constexpr (is_integral && is_same<Update, update::minimum>) {
    return atomicMin((ordered_word<T> *)x, ordered_word<T>(v));
  } else if constexpr (is_integral && is_same<Update, update::maximum>) {
    return atomicMax((ordered_word<T> *)x, ordered_word<T>(v));
  } else if constexpr (is_floating<T> && is_sum<Update> && !is_complex<V>) {
    // Adding a double to a float rounds as adding two floats does if the double is also a float.
    if (is_same<decltype(T() + v), T> || T(v) == v)
      return atomicAdd(x, is_same<Update, update::add> ? T(v) : -T(v));
    return by_swapping<Update>(x, v);
  } else {
    return by_swapping<Update>(x, v);
  }
}

template <class Update, yield wanted, class T, class V>
__device__ __forceinline__ auto run(T *x, V v) {
  if constexpr (is_complex<T> && is_sum<Update> && wanted == yield::nothing) {
    if constexpr (is_complex<V>) {
      run<Update, wanted>(&x->re, v.re);
      run<Update, wanted>(&x->im, v.im);
    } else {
      run<Update, wanted>(&x->re, v);
    }
  } else {
    // Atomic instructions fault on local memory, which no other thread can see anyway.
    [[maybe_unused]] T before = __isLocal(x) ? post_update<Update>(*x, v) : exchange<Update>(x, v);
    if constexpr (wanted == yield::before)
      return before;
    else if constexpr (wanted == yield::after)
      return Update::apply(before, v);
  }
}

struct keep {
  template <class T> __device__ static T apply(T x, int) { return x; }
};

} // namespace atomics

template <class T> __device__ __forceinline__ T atomic_read(T *x) {
  if constexpr (atomics::is_swappable<T>)
    return *(volatile T *)x;
  else
    return atomics::run<atomics::keep, yield::before>(x, 0);
}

// Stores `desired` if the bits of the object are those of `expected`, and returns its former value.
template <class T>
__device__ __forceinline__ T atomic_compare_and_swap(T *x, T expected, T desired) {
  const word<T> wanted = bit_copy<word<T>>(expected);
  if (!__isLocal(x))
    return bit_copy<T>(atomics::compare_and_swap((word<T> *)x, wanted, bit_copy<word<T>>(desired)));
  T before = *x;
  if (bit_copy<word<T>>(before) == wanted)
    *x = desired;
  return before;
}

#define GANGWAY_UPDATE(name, result)                                                               \
  template <yield wanted = yield::nothing, class T, class V>                                       \
  __device__ __forceinline__ auto atomic_##name(T *x, V v) {                                       \
    return atomics::run<update::name, wanted>(x, v);                                               \
  }
GANGWAY_UPDATES(GANGWAY_UPDATE)
#undef GANGWAY_UPDATE
#undef GANGWAY_UPDATES

} // namespace gangway
