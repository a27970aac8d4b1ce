// The host's long double, in software: x87's 80 bits, or IEEE's 128 if GANGWAY_LONG_DOUBLE_IS_QUAD
// is defined. Arithmetic and conversions round to nearest even, so they give the host's very bits.
//
// Each operation takes its operands apart, works on significands of 128 bits whose lowest bit says
// whether anything was lost below it, and rounds once.
#pragma once

#include "traits.cuh"

namespace gangway {

// `significand * 2^exponent`, or an infinity or a NaN.
struct unpacked {
  using wide = unsigned __int128;
  enum form : unsigned char { finite, infinite, not_a_number };
  // Where the leading one of a normal significand is, which leaves room for a carry.
  static constexpr int top = 125;

  wide significand;
  int exponent;
  bool is_negative;
  form kind;

  __device__ bool is_zero() const { return kind == finite && significand == 0; }

  __device__ static int length_of(wide bits) {
    const unsigned long long high = bits >> 64;
    return high ? 128 - __clzll(high) : 64 - __clzll((unsigned long long)bits);
  }

  __device__ static wide shift_right(wide bits, int count) {
    return count >= 128 ? wide(bits != 0)
                        : bits >> count | ((bits & ((wide(1) << count) - 1)) != 0);
  }

  __device__ unpacked normal() const {
    const int excess = length_of(significand) - 1 - top;
    return {excess > 0 ? shift_right(significand, excess) : significand << -excess,
            exponent + excess, is_negative, kind};
  }

  // With at most `digits` bits, the last of which is worth 2^least or more. A carry may add one.
  __device__ unpacked rounded(int digits, int least) const {
    const unpacked whole = normal();
    const int last =
        whole.exponent + top + 1 - digits > least ? whole.exponent + top + 1 - digits : least;
    if (last <= whole.exponent)
      return whole;
    // Two bits more than are kept: the half, and whether there is anything below that.
    const wide kept = shift_right(whole.significand << 2, last - whole.exponent);
    return {(kept >> 2) + ((kept & 2) && (kept & 5)), last, is_negative, kind};
  }
};

struct alignas(16) long_double {
  using bits = unsigned long long;
  using wide = unpacked::wide;
#ifdef GANGWAY_LONG_DOUBLE_IS_QUAD
  static constexpr int digits = 113;
#else
  static constexpr int digits = 64;
#endif
  static constexpr int bias = 16383, special = 0x7fff, least_exponent = 2 - bias - digits;

  bits low, high;

  long_double() = default;
  __device__ constexpr long_double(bits low, bits high) : low(low), high(high) {}
  __device__ __noinline__ explicit long_double(unpacked value) {
    const wide one = wide(1) << (digits - 1);
    unpacked own = value.rounded(digits, least_exponent);
    if (own.significand == 2 * one)
      own = {one, own.exponent + 1, own.is_negative, own.kind};
    int biased = own.significand >= one ? own.exponent - least_exponent + 1 : 0;
    if (own.kind != unpacked::finite || biased >= special) {
      biased = special;
      own.significand = own.kind == unpacked::not_a_number ? one | one >> 1 : one;
    }
    const bits head = bits(own.is_negative) << 15 | biased;
    low = bits(own.significand);
    // x87 stores the leading one, and IEEE leaves it out.
    high = digits == 64 ? head : head << 48 | bits((own.significand & (one - 1)) >> 64);
  }

  __device__ long_double(double value) {
    const bits all = bit_copy<bits>(value), fraction = all << 12 >> 12;
    const int biased = all >> 52 & 0x7ff;
    const auto kind = biased != 0x7ff ? unpacked::finite
                      : fraction      ? unpacked::not_a_number
                                      : unpacked::infinite;
    *this = long_double(unpacked{fraction | bits(biased != 0) << 52, (biased ? biased : 1) - 1075,
                                 all >> 63 != 0, kind});
  }
  __device__ long_double(wide value) : long_double(unpacked{value, 0, false, unpacked::finite}) {}
  __device__ long_double(__int128 value)
      : long_double(
            unpacked{value < 0 ? -wide(value) : wide(value), 0, value < 0, unpacked::finite}) {}
  __device__ long_double(int value) : long_double((__int128)value) {}
  __device__ long_double(unsigned value) : long_double(wide(value)) {}
  __device__ long_double(long value) : long_double((__int128)value) {}
  __device__ long_double(unsigned long value) : long_double(wide(value)) {}

  // The significand is normal.
  __device__ unpacked parts() const {
    const wide one = wide(1) << (digits - 1);
    const unsigned head = digits == 64 ? high & 0xffff : high >> 48;
    const int biased = head & special;
    const wide fraction = (wide(high) << 64 | low) & (one - 1);
    const auto kind = biased != special ? unpacked::finite
                      : fraction        ? unpacked::not_a_number
                                        : unpacked::infinite;
    return unpacked{biased ? fraction | one : fraction, least_exponent + (biased ? biased - 1 : 0),
                    head >> 15 != 0, kind}
        .normal();
  }

  __device__ explicit operator bool() const { return !parts().is_zero(); }
  __device__ explicit operator double() const { return narrowed(53, -1074); }
  __device__ explicit operator float() const { return float(narrowed(24, -149)); }
  template <class T, class = decltype(T() % T())> __device__ explicit operator T() const {
    const unpacked own = parts();
    const wide size = own.exponent <= -128 || own.exponent >= 128 ? 0
                      : own.exponent < 0                          ? own.significand >> -own.exponent
                                                                  : own.significand << own.exponent;
    return T(own.is_negative ? -size : size);
  }

  __device__ friend long_double operator-(long_double x) {
    return {x.low, x.high ^ bits(1) << (digits == 64 ? 15 : 63)};
  }
  __device__ friend long_double operator+(long_double a, long_double b) {
    return sum(a.parts(), b.parts());
  }
  __device__ friend long_double operator-(long_double a, long_double b) { return a + -b; }
  __device__ friend long_double operator*(long_double a, long_double b) {
    return product(a.parts(), b.parts());
  }
  __device__ friend long_double operator/(long_double a, long_double b) {
    return quotient(a.parts(), b.parts());
  }

  __device__ friend bool operator==(long_double a, long_double b) { return order(a, b) == 0; }
  __device__ friend bool operator!=(long_double a, long_double b) { return order(a, b) != 0; }
  __device__ friend bool operator<(long_double a, long_double b) { return order(a, b) == -1; }
  __device__ friend bool operator>(long_double a, long_double b) { return b < a; }
  __device__ friend bool operator<=(long_double a, long_double b) { return order(a, b) <= 0; }
  __device__ friend bool operator>=(long_double a, long_double b) { return b <= a; }

  // The prelude's templates call these by the names that they have for double.
  __device__ friend long_double copysign(long_double size, long_double sign) {
    return size.parts().is_negative == sign.parts().is_negative ? size : -size;
  }
  __device__ friend long_double fabs(long_double x) { return x.parts().is_negative ? -x : x; }
  __device__ friend int isinf(long_double x) { return x.parts().kind == unpacked::infinite; }

  __device__ static long_double of_kind(unpacked::form kind, bool is_negative = false) {
    return long_double(unpacked{0, 0, is_negative, kind});
  }

private:
  __device__ __noinline__ double narrowed(int precision, int least) const {
    const unpacked own = parts().rounded(precision, least);
    const double size =
        own.kind == unpacked::finite
            ? ldexp(double(bits(own.significand)), own.exponent)
            : bit_copy<double>((own.kind == unpacked::infinite ? 0x7ff0ull : 0x7ff8ull) << 48);
    return own.is_negative ? -size : size;
  }

  __device__ static bool has_nan(const unpacked &a, const unpacked &b) {
    return a.kind == unpacked::not_a_number || b.kind == unpacked::not_a_number;
  }

  // -1, 0 or 1, as the size of `a` is less than that of `b`, the same or greater.
  __device__ static int order_of_sizes(const unpacked &a, const unpacked &b) {
    if (a.kind != b.kind || a.is_zero() || b.is_zero())
      return a.kind != b.kind ? (a.kind == unpacked::infinite ? 1 : -1) : b.is_zero() - a.is_zero();
    if (a.exponent != b.exponent)
      return a.exponent < b.exponent ? -1 : 1;
    return (a.significand > b.significand) - (a.significand < b.significand);
  }

  // The same for the values, or 2 if one is a NaN.
  __device__ __noinline__ static int order(long_double left, long_double right) {
    const unpacked a = left.parts(), b = right.parts();
    if (has_nan(a, b))
      return 2;
    const int sizes =
        a.is_negative == b.is_negative || (a.is_zero() && b.is_zero()) ? order_of_sizes(a, b) : 1;
    return a.is_negative ? -sizes : sizes;
  }

  __device__ __noinline__ static long_double sum(unpacked a, unpacked b) {
    if (order_of_sizes(a, b) < 0) {
      const unpacked lesser = a;
      a = b;
      b = lesser;
    }
    const bool cancel = a.is_negative != b.is_negative;
    if (has_nan(a, b) || (b.kind == unpacked::infinite && cancel))
      return of_kind(unpacked::not_a_number);
    const wide other = a.kind == unpacked::infinite || b.is_zero()
                           ? 0
                           : unpacked::shift_right(b.significand, a.exponent - b.exponent);
    a.significand = cancel ? a.significand - other : a.significand + other;
    a.is_negative &= !(cancel && a.is_zero());
    return long_double(a);
  }

  __device__ __noinline__ static long_double product(unpacked a, unpacked b) {
    const bool is_negative = a.is_negative != b.is_negative;
    if (a.kind != unpacked::finite || b.kind != unpacked::finite)
      return of_kind(has_nan(a, b) || a.is_zero() || b.is_zero() ? unpacked::not_a_number
                                                                 : unpacked::infinite,
                     is_negative);
    const wide a0 = bits(a.significand), a1 = a.significand >> 64, b0 = bits(b.significand),
               b1 = b.significand >> 64;
    const wide lowest = a0 * b0, middle = a0 * b1 + a1 * b0 + (lowest >> 64);
    const wide upper = a1 * b1 + (middle >> 64);
    return long_double(unpacked{upper | ((bits(middle) | bits(lowest)) != 0),
                                a.exponent + b.exponent + 128, is_negative, unpacked::finite});
  }

  __device__ __noinline__ static long_double quotient(unpacked a, unpacked b) {
    const bool is_negative = a.is_negative != b.is_negative;
    if (has_nan(a, b) || (a.kind == unpacked::infinite && b.kind == a.kind) ||
        (a.is_zero() && b.is_zero()))
      return of_kind(unpacked::not_a_number);
    if (a.kind == unpacked::infinite || b.is_zero())
      return of_kind(unpacked::infinite, is_negative);
    constexpr int steps = digits + 3;
    wide result = 0, rest = b.kind == unpacked::infinite ? 0 : a.significand;
    for (int step = 0; step < steps; ++step, rest <<= 1) {
      const bool fits = rest >= b.significand;
      result = result << 1 | fits;
      rest -= fits ? b.significand : 0;
    }
    return long_double(unpacked{result | (rest != 0), a.exponent - b.exponent - steps + 1,
                                is_negative, unpacked::finite});
  }
};

} // namespace gangway
