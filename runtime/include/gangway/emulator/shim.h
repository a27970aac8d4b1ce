// The part of CUDA C++ that emitted kernels and the prelude use, for a CPU compiler.
//
// It includes no library header, so that it compiles in milliseconds, and declares no global name
// without the prefix that CUDA does not declare too.
#pragma once

#include "atomics.h"
#include "calls.h"
#include "libm.h"

#define __global__
#define __device__
#define __host__
#define __constant__
#define __grid_constant__
#define __launch_bounds__(...)
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
// EmulateChecks.cpp finds these by their section. `used` keeps the optimiser from assuming that
// they start as zero.
#define __shared__ static __attribute__((used, section("gangway_shared")))
#define __noinline__ __attribute__((noinline))

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;

extern const gangway_emulated_index threadIdx __asm__("gangway_emulated_thread_index");
extern const gangway_emulated_index blockIdx __asm__("gangway_emulated_block_index");
extern const gangway_emulated_index blockDim __asm__("gangway_emulated_block_size");
extern const gangway_emulated_index gridDim __asm__("gangway_emulated_grid_size");
constexpr int warpSize = 32;

// ---- Barriers, votes and shuffles ----

namespace gangway_emulated {

__forceinline__ unsigned lane() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % warpSize;
}

// A lane whose source lies outside its segment of `width` lanes keeps its own value.
template <class T> __forceinline__ T shuffle(unsigned mask, T value, unsigned source, int width) {
  static_assert(sizeof(T) <= sizeof(unsigned long long), "a shuffle moves at most 8 bytes");
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  bool inside = (source ^ lane()) < unsigned(width);
  bits = gangway_emulated_shuffle(nullptr, mask, bits, inside ? source : lane());
  __builtin_memcpy(&value, &bits, sizeof(T));
  return value;
}

template <class T> inline T printable(T value) { return value; }
inline const char *printable(const char *text) { return gangway_emulated_string(text); }
inline const char *printable(char *text) { return gangway_emulated_string(text); }
inline const char *printable(const unsigned char *text) { return printable((const char *)text); }
inline const char *printable(unsigned char *text) { return printable((const char *)text); }
inline const char *printable(const signed char *text) { return printable((const char *)text); }
inline const char *printable(signed char *text) { return printable((const char *)text); }
template <class T> inline unsigned long long word_of(T value) {
  if constexpr (__is_pointer(T) || __is_integral(T))
    return (unsigned long long)value;
  return 0;
}
template <class... Arguments>
__forceinline__ void check_strings(const char *format, Arguments... arguments) {
  const unsigned long long words[] = {word_of(arguments)..., 0};
  gangway_emulated_check_strings(nullptr, format, words, sizeof...(arguments));
}
int host_printf(const char *format, ...) __asm__("printf");

} // namespace gangway_emulated

__forceinline__ void __syncthreads() { gangway_emulated_barrier(nullptr, false); }
__forceinline__ int __syncthreads_count(int vote) {
  return gangway_emulated_barrier(nullptr, vote);
}
__forceinline__ int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
__forceinline__ int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }

__forceinline__ unsigned __ballot_sync(unsigned mask, int vote) {
  return gangway_emulated_ballot(nullptr, mask, vote);
}
__forceinline__ void __syncwarp(unsigned mask = ~0u) { __ballot_sync(mask, 0); }
__forceinline__ int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
__forceinline__ int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }

template <class T>
__forceinline__ T __shfl_sync(unsigned mask, T value, int source, int width = warpSize) {
  unsigned first = gangway_emulated::lane() & ~(width - 1);
  return gangway_emulated::shuffle(mask, value, first + (source & (width - 1)), width);
}
template <class T>
__forceinline__ T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
  return gangway_emulated::shuffle(mask, value, gangway_emulated::lane() + delta, width);
}
template <class T>
__forceinline__ T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = warpSize) {
  return gangway_emulated::shuffle(mask, value, gangway_emulated::lane() - delta, width);
}
template <class T>
__forceinline__ T __shfl_xor_sync(unsigned mask, T value, int flip, int width = warpSize) {
  // This shuffle alone may read from an earlier segment.
  unsigned lane = gangway_emulated::lane(), source = lane ^ flip;
  return gangway_emulated::shuffle(mask, value,
                                   source < lane + width - lane % width ? source : lane, warpSize);
}

// ---- Memory ----

inline void __threadfence_block() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence() { __atomic_signal_fence(__ATOMIC_SEQ_CST); }
inline void __threadfence_system() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

template <class T> __forceinline__ T __ldg(const T *address) { return *address; }
template <class T> __forceinline__ T __ldcg(const T *address) { return *address; }
template <class T> __forceinline__ T __ldcs(const T *address) { return *address; }
template <class T> __forceinline__ void __stcg(T *address, T value) { *address = value; }
template <class T> __forceinline__ void __stcs(T *address, T value) { *address = value; }

inline unsigned __isLocal(const void *pointer) {
  return gangway_emulated_space_of(pointer) == gangway_emulated_local;
}
inline unsigned __isShared(const void *pointer) {
  return gangway_emulated_space_of(pointer) == gangway_emulated_shared;
}
inline unsigned __isGlobal(const void *pointer) {
  return gangway_emulated_space_of(pointer) == gangway_emulated_global;
}

// ---- The C library ----

__forceinline__ void *malloc(size_t bytes) { return gangway_emulated_malloc(bytes); }
__forceinline__ void free(void *pointer) { gangway_emulated_free(nullptr, pointer); }
__forceinline__ void *memcpy(void *to, const void *from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
__forceinline__ void *memset(void *to, int byte, size_t bytes) {
  return __builtin_memset(to, byte, bytes);
}
__forceinline__ void *operator new(size_t, void *place) noexcept { return place; }

template <class... Arguments>
__forceinline__ int printf(const char *format, Arguments... arguments) {
  gangway_emulated::check_strings(format, arguments...);
  return gangway_emulated::host_printf(gangway_emulated::printable(format),
                                       gangway_emulated::printable(arguments)...);
}

[[noreturn]] __forceinline__ void __trap() { gangway_emulated_trap(nullptr, nullptr); }
[[noreturn]] __forceinline__ void __assertfail(const char *message, const char *file, unsigned line,
                                               const char *, size_t) {
  gangway_emulated_site site = {file, line, 0, 0};
  gangway_emulated_trap(&site, message);
}

// ---- Bits ----

inline unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
inline int __mulhi(int a, int b) { return (long long)a * b >> 32; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return (unsigned __int128)a * b >> 64;
}
inline long long __mul64hi(long long a, long long b) { return (__int128)a * b >> 64; }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
inline unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
inline float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
inline double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
