// _Float16. As on the host, arithmetic is done in float, and its result is rounded:
//
//   y = a * x + y;      y = gangway::round_to_half(a * x + y);
//
// CUDA's own type needs a system header, which NVRTC may not have.
#pragma once

namespace gangway {

struct half {
  unsigned short bits;

  half() = default;
  // For the initial values of globals, which must be constants.
  struct encoded {};
  __device__ constexpr half(encoded, unsigned short pattern) : bits(pattern) {}
  template <class T> __device__ __forceinline__ half(T value) : bits(encode(value)) {}

#ifdef GANGWAY_EMULATED
  template <class T> static unsigned short encode(T value) {
    return __builtin_bit_cast(unsigned short, _Float16(value));
  }
  operator float() const { return __builtin_bit_cast(_Float16, bits); }
#else
  static __device__ __forceinline__ unsigned short encode(double value) {
    unsigned short pattern;
    asm("cvt.rn.f16.f64 %0, %1;" : "=h"(pattern) : "d"(value));
    return pattern;
  }
  // An integer that a float cannot hold is beyond the largest half anyway.
  template <class T> static __device__ __forceinline__ unsigned short encode(T value) {
    unsigned short pattern;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(pattern) : "f"(float(value)));
    return pattern;
  }
  __device__ __forceinline__ operator float() const {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
  }
#endif

  template <class T> __device__ half &operator+=(T value) { return *this = float(*this) + value; }
  template <class T> __device__ half &operator-=(T value) { return *this = float(*this) - value; }
  __device__ half &operator++() { return *this += 1; }
  __device__ half &operator--() { return *this -= 1; }
  __device__ void operator++(int) { ++*this; }
  __device__ void operator--(int) { --*this; }
};

template <class T> __device__ __forceinline__ float round_to_half(T value) { return half(value); }

} // namespace gangway
