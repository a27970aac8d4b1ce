// C's _Complex types. A real operand stays real, so `2 * z` is two multiplications. A product or
// quotient that is NaN in both parts is worked out again, as in Annex G of the C standard,
// unless the file was compiled with -fcx-limited-range.
#pragma once

#include "traits.cuh"

namespace gangway {

template <class T> struct complex {
  T re, im;

  complex() = default;
  __device__ constexpr complex(T re, T im = T()) : re(re), im(im) {}
  template <class U> __device__ constexpr complex(complex<U> z) : re(T(z.re)), im(T(z.im)) {}

  __device__ constexpr explicit operator bool() const { return re != 0 || im != 0; }
  template <class U, class = decltype(U() < U())> __device__ constexpr explicit operator U() const {
    return U(re);
  }
};

template <class T> constexpr bool is_complex = false;
template <class T> constexpr bool is_complex<complex<T>> = true;

template <class T, class U> using common_complex = complex<decltype(T() + U())>;

template <class T> __device__ constexpr complex<T> operator-(complex<T> z) {
  return complex<T>(-z.re, -z.im);
}
template <class T> __device__ constexpr complex<T> operator~(complex<T> z) {
  return complex<T>(z.re, -z.im);
}

#define GANGWAY_COMPLEX(op, Left, Right, ...)                                                      \
  template <class T, class U>                                                                      \
  __device__ constexpr common_complex<T, U> operator op(Left a, Right b) {                         \
    return common_complex<T, U>(__VA_ARGS__);                                                      \
  }

GANGWAY_COMPLEX(+, complex<T>, complex<U>, a.re + b.re, a.im + b.im)
GANGWAY_COMPLEX(+, complex<T>, U, a.re + b, a.im)
GANGWAY_COMPLEX(+, T, complex<U>, a + b.re, b.im)
GANGWAY_COMPLEX(-, complex<T>, complex<U>, a.re - b.re, a.im - b.im)
GANGWAY_COMPLEX(-, complex<T>, U, a.re - b, a.im)
GANGWAY_COMPLEX(-, T, complex<U>, a - b.re, -b.im)
GANGWAY_COMPLEX(*, complex<T>, U, (a.re * b), (a.im * b))
GANGWAY_COMPLEX(*, T, complex<U>, (a * b.re), (a * b.im))
GANGWAY_COMPLEX(/, complex<T>, U, a.re / b, a.im / b)
GANGWAY_COMPLEX(/, T, complex<U>, complex<T>(a) / b)
#undef GANGWAY_COMPLEX

#ifdef GANGWAY_LIMITED_COMPLEX_RANGE
constexpr bool keeps_infinities = false;
#else
constexpr bool keeps_infinities = true;
#endif

template <class T> __device__ bool is_lost(complex<T> z) { return z.re != z.re && z.im != z.im; }
template <class T> __device__ bool is_infinite(complex<T> z) { return isinf(z.re) || isinf(z.im); }
template <class T> __device__ bool is_finite(complex<T> z) {
  return !is_infinite(z) && z.re == z.re && z.im == z.im;
}
template <class T> __device__ T infinity() { return bit_copy<float>(0x7f800000u); }

// Where z points, in finite numbers: an infinite z has parts of size 1 or 0, and a NaN counts as 0.
template <class T> __device__ complex<T> heading(complex<T> z) {
  auto part = [&](T x) {
    return !is_infinite(z) && x == x ? x : T(copysign(T(isinf(x) ? 1 : 0), x));
  };
  return {part(z.re), part(z.im)};
}

template <class T> __device__ __forceinline__ complex<T> plain_product(complex<T> a, complex<T> b) {
  return complex<T>((a.re * b.re) - (a.im * b.im), (a.re * b.im) + (a.im * b.re));
}

// Smith's method, which does not overflow where squaring the divisor would.
template <class T> __device__ complex<T> plain_quotient(complex<T> a, complex<T> b) {
  if (b.im == 0)
    return a / b.re;
  if (fabs(b.re) >= fabs(b.im)) {
    T ratio = b.im / b.re;
    return complex<T>(a.re + a.im * ratio, a.im - a.re * ratio) / (b.re + b.im * ratio);
  }
  T ratio = b.re / b.im;
  return complex<T>(a.re * ratio + a.im, a.im * ratio - a.re) / (b.re * ratio + b.im);
}

template <class T>
__device__ __noinline__ complex<T> recovered_product(complex<T> a, complex<T> b) {
  bool overflows = is_infinite(a.re * b) || is_infinite(a.im * b);
  if (!is_infinite(a) && !is_infinite(b) && !overflows)
    return plain_product(a, b);
  return infinity<T>() * plain_product(heading(a), heading(b));
}

template <class T>
__device__ __noinline__ complex<T> recovered_quotient(complex<T> a, complex<T> b) {
  if (is_infinite(a) && is_finite(b))
    return infinity<T>() * plain_product(heading(a), ~b);
  if (is_finite(a) && is_infinite(b))
    return T(0) * plain_product(a, ~heading(b));
  return plain_quotient(a, b);
}

template <class T, class U>
__device__ __forceinline__ common_complex<T, U> operator*(complex<T> left, complex<U> right) {
  common_complex<T, U> a = left, b = right, product = plain_product(a, b);
  if constexpr (keeps_infinities && !is_integer<decltype(a.re)>)
    if (__builtin_expect(is_lost(product), false))
      return recovered_product(a, b);
  return product;
}

template <class T, class U>
__device__ common_complex<T, U> operator/(complex<T> dividend, complex<U> divisor) {
  common_complex<T, U> a = dividend, b = divisor;
  if constexpr (is_integer<decltype(a.re)>) {
    return a * ~b / (b.re * b.re + b.im * b.im);
  } else {
    auto quotient = plain_quotient(a, b);
    return __builtin_expect(keeps_infinities && is_lost(quotient), false) ? recovered_quotient(a, b)
                                                                          : quotient;
  }
}

template <class T, class U> __device__ constexpr bool operator==(complex<T> a, complex<U> b) {
  return a.re == b.re && a.im == b.im;
}
template <class T, class U> __device__ constexpr bool operator==(complex<T> a, U b) {
  return a.re == b && a.im == 0;
}
template <class T, class U> __device__ constexpr bool operator==(T a, complex<U> b) {
  return a == b.re && b.im == 0;
}
template <class T, class U> __device__ constexpr bool operator!=(complex<T> a, complex<U> b) {
  return !(a == b);
}
template <class T, class U> __device__ constexpr bool operator!=(complex<T> a, U b) {
  return !(a == b);
}
template <class T, class U> __device__ constexpr bool operator!=(T a, complex<U> b) {
  return !(a == b);
}

// These serve long_double too, since lookup finds them only for the prelude's types.
#define GANGWAY_COMPOUND(op)                                                                       \
  template <class T, class U> __device__ T &operator op## = (T & a, U b) { return a = T(a op b); }

GANGWAY_COMPOUND(+)
GANGWAY_COMPOUND(-)
GANGWAY_COMPOUND(*)
GANGWAY_COMPOUND(/)
#undef GANGWAY_COMPOUND

} // namespace gangway
