// C's _Complex types. A real operand stays real, so `2 * z` is two multiplications. Products and
// quotients of infinities are not rescued from NaN, as with GCC's -fcx-fortran-rules.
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
GANGWAY_COMPLEX(*, complex<T>, complex<U>, (a.re * b.re) - (a.im * b.im),
                (a.re * b.im) + (a.im * b.re))
GANGWAY_COMPLEX(*, complex<T>, U, (a.re * b), (a.im * b))
GANGWAY_COMPLEX(*, T, complex<U>, (a * b.re), (a * b.im))
GANGWAY_COMPLEX(/, complex<T>, U, a.re / b, a.im / b)
GANGWAY_COMPLEX(/, T, complex<U>, complex<T>(a) / b)
#undef GANGWAY_COMPLEX

// Smith's method, which does not overflow where squaring the divisor would.
template <class T, class U>
__device__ common_complex<T, U> operator/(complex<T> dividend, complex<U> divisor) {
  using result = common_complex<T, U>;
  result a = dividend, b = divisor;
  if constexpr (is_integer<decltype(a.re)>) {
    return a * ~b / (b.re * b.re + b.im * b.im);
  } else {
    if (b.im == 0)
      return a / b.re;
    if (fabs(b.re) >= fabs(b.im)) {
      auto ratio = b.im / b.re;
      return result(a.re + a.im * ratio, a.im - a.re * ratio) / (b.re + b.im * ratio);
    }
    auto ratio = b.re / b.im;
    return result(a.re * ratio + a.im, a.im * ratio - a.re) / (b.re * ratio + b.im);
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
