// The functions of <math.h> for long double whose results are exact, or rounded once. The compiler
// refuses the others; see hasLongDoubleVersion in LibraryTable.cpp.
#pragma once

#include "library_math.cuh"
#include "long_double.cuh"

namespace gangway {

template <> __device__ inline int isinf(long_double x) {
  return x.parts().kind == unpacked::infinite;
}
template <> __device__ inline int isfinite(long_double x) {
  return x.parts().kind == unpacked::finite;
}
template <> __device__ inline int signbit(long_double x) { return x.parts().is_negative; }
template <> __device__ inline int isnormal(long_double x) {
  return isfinite(x) && x != 0 && x.parts().exponent + unpacked::top >= 1 - long_double::bias;
}

__device__ inline long_double fabsl(long_double x) { return fabs(x); }
__device__ inline long_double copysignl(long_double size, long_double sign) {
  return copysign(size, sign);
}
__device__ inline long_double fmaxl(long_double a, long_double b) {
  return b > a || a != a ? b : a;
}
__device__ inline long_double fminl(long_double a, long_double b) {
  return b < a || a != a ? b : a;
}
__device__ inline long_double fdiml(long_double a, long_double b) {
  return a <= b ? long_double(0) : a - b;
}

__device__ inline long_double scalblnl(long_double x, long count) {
  constexpr long beyond_all = 1 << 16;
  unpacked own = x.parts();
  own.exponent += count < -beyond_all ? -beyond_all : count < beyond_all ? count : beyond_all;
  return long_double(own);
}
__device__ inline long_double scalbnl(long_double x, int count) { return scalblnl(x, count); }
__device__ inline long_double ldexpl(long_double x, int count) { return scalblnl(x, count); }

__device__ inline long_double frexpl(long_double x, int *exponent) {
  *exponent = isfinite(x) && x != 0 ? x.parts().exponent + unpacked::top + 1 : 0;
  return ldexpl(x, -*exponent);
}

__device__ inline long_double truncl(long_double x) {
  unpacked own = x.parts();
  if (own.exponent < 0)
    own.significand = own.exponent <= -128 ? 0 : own.significand >> -own.exponent << -own.exponent;
  return long_double(own);
}
__device__ inline long_double floorl(long_double x) {
  return truncl(x) > x ? truncl(x) - 1 : truncl(x);
}
__device__ inline long_double ceill(long_double x) { return -floorl(-x); }
__device__ inline long_double rintl(long_double x) {
  return long_double(x.parts().rounded(long_double::digits, 0));
}
__device__ inline long_double nearbyintl(long_double x) { return rintl(x); }
__device__ inline long_double roundl(long_double x) {
  return fabs(x - truncl(x)) >= 0.5 ? truncl(x) + copysign(long_double(1), x) : truncl(x);
}
__device__ inline long lrintl(long_double x) { return long(rintl(x)); }
__device__ inline long llrintl(long_double x) { return lrintl(x); }
__device__ inline long lroundl(long_double x) { return long(roundl(x)); }
__device__ inline long llroundl(long_double x) { return lroundl(x); }

__device__ inline long_double modfl(long_double x, long_double *whole) {
  *whole = truncl(x);
  return copysign(isinf(x) ? long_double(0) : x - *whole, x);
}

__device__ __noinline__ inline long_double fmodl(long_double x, long_double y) {
  if (!isfinite(x) || y != y || y == 0)
    return long_double::of_kind(unpacked::not_a_number);
  if (fabs(x) < fabs(y))
    return x;
  unpacked rest = x.parts();
  const unpacked divisor = y.parts();
  for (;; --rest.exponent, rest.significand <<= 1) {
    rest.significand -= rest.significand >= divisor.significand ? divisor.significand : 0;
    if (rest.exponent == divisor.exponent)
      return long_double(rest);
  }
}

// Digit by digit: each step brings down two bits of x, and gives one of the root.
__device__ __noinline__ inline long_double sqrtl(long_double x) {
  if (!isfinite(x) || x <= 0)
    return x < 0 ? long_double::of_kind(unpacked::not_a_number) : x;
  constexpr int steps = long_double::digits + 3;
  const unpacked own = x.parts();
  const int odd = own.exponent & 1;
  unpacked::wide source = own.significand << (2 - odd), root = 0, rest = 0;
  for (int step = 0; step < steps; ++step, source <<= 2) {
    rest = rest << 2 | source >> 126;
    const unpacked::wide trial = root << 2 | 1;
    root = root << 1 | (rest >= trial);
    rest -= rest >= trial ? trial : 0;
  }
  return long_double(unpacked{root | (rest != 0), (own.exponent - 2 + odd) / 2 + 64 - steps, false,
                              unpacked::finite});
}

} // namespace gangway
