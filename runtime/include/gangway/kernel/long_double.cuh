// The host's long double in memory, computed as double: x87's 80 bits, or IEEE's 128 if
// GANGWAY_LONG_DOUBLE_IS_QUAD is defined. Both have a sign and 15 bits of exponent.
#pragma once

#include "traits.cuh"

namespace gangway {

struct alignas(16) long_double {
  using bits = unsigned long long;
  bits low, high;

  long_double() = default;
  __device__ constexpr long_double(bits low, bits high) : low(low), high(high) {}

  __device__ long_double(double value) {
    bits all = bit_copy<bits>(value);
    bits fraction = all << 12;
    int exponent = all >> 52 & 0x7ff;
    if (exponent == 0x7ff) {
      exponent = special;
    } else if (exponent != 0) {
      exponent += bias - 1023;
    } else if (fraction != 0) {
      int zeros = __clzll(fraction);
      fraction <<= zeros + 1;
      exponent = bias - 1023 - zeros;
    }
    *this = join(all >> 63 << 15 | exponent, fraction);
  }

  __device__ operator double() const {
    int exponent = head() & special;
    double magnitude = 0;
    if (exponent == special)
      magnitude = bit_copy<double>((significand() << 1 ? 0x7ff8ull : 0x7ff0ull) << 48);
    else if (exponent != 0)
      magnitude = ldexp(double(significand()), exponent - bias - 63);
    return head() >> 15 ? -magnitude : magnitude;
  }

private:
  static constexpr int bias = 16383, special = 0x7fff;

  // The head is the sign and the exponent. The significand has its leading one in bit 63; the
  // fraction is what follows that one.
#ifdef GANGWAY_LONG_DOUBLE_IS_QUAD
  __device__ static long_double join(bits head, bits fraction) {
    return {fraction << 48, head << 48 | fraction >> 16};
  }
  __device__ unsigned head() const { return high >> 48; }
  __device__ bits significand() const {
    return 1ull << 63 | high << 15 | low >> 49 | (low << 15 != 0);
  }
#else
  __device__ static long_double join(bits head, bits fraction) {
    return {bits((head & special) != 0) << 63 | fraction >> 1, head};
  }
  __device__ unsigned head() const { return high & 0xffff; }
  __device__ bits significand() const { return low; }
#endif
};

} // namespace gangway
