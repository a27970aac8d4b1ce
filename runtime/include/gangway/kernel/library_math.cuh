// The functions of <math.h> that CUDA lacks or has in another form, and the builtins that count
// bits and detect overflow.
#pragma once

namespace gangway {

template <class T> __device__ int isnan(T x) { return x != x; }
template <class T> __device__ int isinf(T x) { return ::isinf(x) != 0; }
template <class T> __device__ int isinf_sign(T x) { return isinf(x) ? (x < 0 ? -1 : 1) : 0; }
template <class T> __device__ int isfinite(T x) { return ::isfinite(x) != 0; }
template <class T> __device__ int signbit(T x) { return ::signbit(x) != 0; }
template <class T> __device__ int isnormal(T x) {
  return isfinite(x) && fabs(x) >= T(sizeof(T) == sizeof(float) ? 0x1p-126 : 0x1p-1022);
}
template <class T>
__device__ int fpclassify(int nan, int infinite, int normal, int subnormal, int zero, T x) {
  if (!isfinite(x))
    return isnan(x) ? nan : infinite;
  if (x == 0)
    return zero;
  return isnormal(x) ? normal : subnormal;
}

template <class T> __device__ int isgreater(T a, T b) { return a > b; }
template <class T> __device__ int isgreaterequal(T a, T b) { return a >= b; }
template <class T> __device__ int isless(T a, T b) { return a < b; }
template <class T> __device__ int islessequal(T a, T b) { return a <= b; }
template <class T> __device__ int islessgreater(T a, T b) { return a < b || a > b; }
template <class T> __device__ int isunordered(T a, T b) { return isnan(a) || isnan(b); }

// The device always rounds to nearest.
template <class T> __device__ T roundeven(T x) { return rint(x); }

template <class T> __device__ T nexttoward(T x, double toward) {
  if (isunordered(double(x), toward) || x == toward)
    return isnan(x) ? x : T(toward);
  T infinity = __int_as_float(0x7f800000);
  return nextafter(x, x < toward ? infinity : -infinity);
}

template <class T> __device__ T powi(T base, int exponent) {
  T result = 1;
  for (unsigned rest = exponent < 0 ? 0u - exponent : exponent; rest; rest /= 2, base *= base)
    if (rest % 2)
      result *= base;
  return exponent < 0 ? 1 / result : result;
}

// CUDA's Bessel functions give NaN for a negative order, and its jn does so at and near 0 too.
// There four terms of the power series are enough.
template <class T> __device__ T jn(int n, T x) {
  int order = n < 0 ? -n : n;
  T half = x / 2, value = 1;
  if (fabs(half) < T(0x1p-7)) {
    for (int k = 3; k > 0; --k)
      value = 1 - value * half * half / (k * (T(order) + k));
    for (int k = 1; k <= order && value != 0; ++k)
      value *= half / k;
  } else {
    value = sizeof(T) == sizeof(float) ? ::jnf(order, x) : ::jn(order, double(x));
  }
  return n < 0 && order % 2 ? -value : value;
}

template <class T> __device__ T yn(int n, T x) {
  int order = n < 0 ? -n : n;
  T value = sizeof(T) == sizeof(float) ? ::ynf(order, x) : ::yn(order, double(x));
  return n < 0 && order % 2 ? -value : value;
}

__device__ inline int popcount(unsigned x) { return __popc(x); }
__device__ inline int popcount(unsigned long x) { return __popcll(x); }
__device__ inline int parity(unsigned x) { return __popc(x) & 1; }
__device__ inline int parity(unsigned long x) { return __popcll(x) & 1; }
__device__ inline int clz(unsigned x) { return __clz(x); }
__device__ inline int clz(unsigned long x) { return __clzll(x); }
__device__ inline int clrsb(unsigned x) { return __clz(x >> 31 ? ~x : x) - 1; }
__device__ inline int clrsb(unsigned long x) { return __clzll(x >> 63 ? ~x : x) - 1; }
__device__ inline int ctz(unsigned x) { return __clz(__brev(x)); }
__device__ inline int ctz(unsigned long x) { return __clzll(__brevll(x)); }
__device__ inline int ffs(unsigned x) { return __ffs(x); }
__device__ inline int ffs(unsigned long x) { return __ffsll(x); }

__device__ inline unsigned short bswap16(unsigned short x) { return x << 8 | x >> 8; }
__device__ inline unsigned bswap32(unsigned x) {
  return static_cast<unsigned>(bswap16(x)) << 16 | bswap16(x >> 16);
}
__device__ inline unsigned long bswap64(unsigned long x) {
  return static_cast<unsigned long>(bswap32(x)) << 32 | bswap32(x >> 32);
}

// Operands have at most 64 bits, so 128 hold the exact sum or difference.
template <class Result> __device__ bool store_overflows(__int128 exact, Result *result) {
  *result = static_cast<Result>(exact);
  return *result != exact;
}
template <class A, class B, class Result> __device__ bool add_overflow(A a, B b, Result *result) {
  static_assert(sizeof(A) <= 8 && sizeof(B) <= 8 && sizeof(Result) <= 8);
  return store_overflows(static_cast<__int128>(a) + b, result);
}
template <class A, class B, class Result> __device__ bool sub_overflow(A a, B b, Result *result) {
  static_assert(sizeof(A) <= 8 && sizeof(B) <= 8 && sizeof(Result) <= 8);
  return store_overflows(static_cast<__int128>(a) - b, result);
}
template <class A, class B, class Result> __device__ bool mul_overflow(A a, B b, Result *result) {
  static_assert(sizeof(A) <= 8 && sizeof(B) <= 8 && sizeof(Result) <= 8);
  auto product = static_cast<__int128>(static_cast<unsigned __int128>(a) * b);
  // Only the product of two large unsigned values wraps, and it then looks negative.
  return store_overflows(product, result) || (product < 0 && a > 0 && b > 0);
}

} // namespace gangway
