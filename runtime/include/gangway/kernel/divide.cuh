// Integer division by a value whose reciprocal the launcher has worked out. The reciprocal is the
// greatest unsigned value of the same width, divided by the divisor's magnitude.
#pragma once

namespace gangway {

// The product falls short of the quotient by at most one, for any dividend.
template <class U>
__device__ __forceinline__ U divide_unsigned(U dividend, U divisor, U reciprocal) {
  U quotient;
  if constexpr (sizeof(U) == 8)
    quotient = __umul64hi(dividend, reciprocal);
  else
    quotient = __umulhi(dividend, reciprocal);
  return quotient + (dividend - quotient * divisor >= divisor);
}

template <class T, class U>
__device__ __forceinline__ T divide(T dividend, T divisor, U reciprocal) {
  U quotient = divide_unsigned<U>(dividend < 0 ? -U(dividend) : U(dividend),
                                  divisor < 0 ? -U(divisor) : U(divisor), reciprocal);
  return T((dividend < 0) != (divisor < 0) ? -quotient : quotient);
}

template <class T, class U>
__device__ __forceinline__ T modulo(T dividend, T divisor, U reciprocal) {
  return T(U(dividend) - U(divide(dividend, divisor, reciprocal)) * U(divisor));
}

} // namespace gangway
