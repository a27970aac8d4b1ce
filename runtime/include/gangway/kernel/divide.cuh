// Integer division by a value whose reciprocal the launcher has worked out. The reciprocal is the
// greatest unsigned value of the same width, divided by the divisor's magnitude.
#pragma once

namespace gangway {

template <class U, class T> __device__ __forceinline__ U magnitude(T value) {
  return value < 0 ? -U(value) : U(value);
}

// This falls short of the quotient by at most one, for any dividend.
template <class U> __device__ __forceinline__ U nearly_divide(U dividend, U reciprocal) {
  if constexpr (sizeof(U) == 8)
    return __umul64hi(dividend, reciprocal);
  else
    return __umulhi(dividend, reciprocal);
}

template <class T, class U>
__device__ __forceinline__ T divide(T dividend, T divisor, U reciprocal) {
  U whole = magnitude<U>(dividend), part = magnitude<U>(divisor);
  U quotient = nearly_divide(whole, reciprocal);
  quotient += whole - quotient * part >= part;
  return T((dividend < 0) != (divisor < 0) ? -quotient : quotient);
}

template <class T, class U>
__device__ __forceinline__ T modulo(T dividend, T divisor, U reciprocal) {
  U whole = magnitude<U>(dividend), part = magnitude<U>(divisor);
  U rest = whole - nearly_divide(whole, reciprocal) * part;
  rest = rest >= part ? rest - part : rest;
  return T(dividend < 0 ? -rest : rest);
}

} // namespace gangway
