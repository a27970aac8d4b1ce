// CUDA's mathematical functions, on the host's libm: `sin`, `sinf`, and `sin` of a float.
#pragma once

#define GANGWAY_LIBM(name, Double, Float, doubles, floats, arguments)                              \
  extern "C" Double name doubles noexcept;                                                         \
  extern "C" Float name##f floats noexcept;                                                        \
  inline Float name floats { return name##f arguments; }
#define GANGWAY_UNARY(name) GANGWAY_LIBM(name, double, float, (double), (float x), (x))
#define GANGWAY_BINARY(name)                                                                       \
  GANGWAY_LIBM(name, double, float, (double, double), (float x, float y), (x, y))
#define GANGWAY_ROUNDING(name, Integer)                                                            \
  GANGWAY_LIBM(name, Integer, Integer, (double), (float x), (x))
#define GANGWAY_SCALING(name, Integer)                                                             \
  GANGWAY_LIBM(name, double, float, (double, Integer), (float x, Integer n), (x, n))

GANGWAY_UNARY(acos)
GANGWAY_UNARY(acosh)
GANGWAY_UNARY(asin)
GANGWAY_UNARY(asinh)
GANGWAY_UNARY(atan)
GANGWAY_UNARY(atanh)
GANGWAY_UNARY(cbrt)
GANGWAY_UNARY(ceil)
GANGWAY_UNARY(cos)
GANGWAY_UNARY(cosh)
GANGWAY_UNARY(erf)
GANGWAY_UNARY(erfc)
GANGWAY_UNARY(exp)
GANGWAY_UNARY(exp10)
GANGWAY_UNARY(exp2)
GANGWAY_UNARY(expm1)
GANGWAY_UNARY(fabs)
GANGWAY_UNARY(floor)
GANGWAY_UNARY(j0)
GANGWAY_UNARY(j1)
GANGWAY_UNARY(lgamma)
GANGWAY_UNARY(log)
GANGWAY_UNARY(log10)
GANGWAY_UNARY(log1p)
GANGWAY_UNARY(log2)
GANGWAY_UNARY(logb)
GANGWAY_UNARY(nearbyint)
GANGWAY_UNARY(rint)
GANGWAY_UNARY(round)
GANGWAY_UNARY(sin)
GANGWAY_UNARY(sinh)
GANGWAY_UNARY(sqrt)
GANGWAY_UNARY(tan)
GANGWAY_UNARY(tanh)
GANGWAY_UNARY(tgamma)
GANGWAY_UNARY(trunc)
GANGWAY_UNARY(y0)
GANGWAY_UNARY(y1)
GANGWAY_BINARY(atan2)
GANGWAY_BINARY(copysign)
GANGWAY_BINARY(fdim)
GANGWAY_BINARY(fmax)
GANGWAY_BINARY(fmin)
GANGWAY_BINARY(fmod)
GANGWAY_BINARY(hypot)
GANGWAY_BINARY(nextafter)
GANGWAY_BINARY(pow)
GANGWAY_BINARY(remainder)
GANGWAY_ROUNDING(ilogb, int)
GANGWAY_ROUNDING(lrint, long)
GANGWAY_ROUNDING(lround, long)
GANGWAY_ROUNDING(llrint, long long)
GANGWAY_ROUNDING(llround, long long)
GANGWAY_SCALING(ldexp, int)
GANGWAY_SCALING(scalbn, int)
GANGWAY_SCALING(scalbln, long)
GANGWAY_LIBM(fma, double, float, (double, double, double), (float x, float y, float z), (x, y, z))
GANGWAY_LIBM(jn, double, float, (int, double), (int n, float x), (n, x))
GANGWAY_LIBM(yn, double, float, (int, double), (int n, float x), (n, x))

#undef GANGWAY_SCALING
#undef GANGWAY_ROUNDING
#undef GANGWAY_BINARY
#undef GANGWAY_UNARY
#undef GANGWAY_LIBM

// The host's libm cannot write to device memory, so second results pass through a local.
#define GANGWAY_WITH_POINTERS(T, suffix, host)                                                     \
  inline T frexp##suffix(T x, int *exponent) {                                                     \
    int local;                                                                                     \
    x = __builtin_frexp##host(x, &local);                                                          \
    *exponent = local;                                                                             \
    return x;                                                                                      \
  }                                                                                                \
  inline T modf##suffix(T x, T *whole) {                                                           \
    T local;                                                                                       \
    x = __builtin_modf##host(x, &local);                                                           \
    *whole = local;                                                                                \
    return x;                                                                                      \
  }                                                                                                \
  inline T remquo##suffix(T x, T y, int *quotient) {                                               \
    int local = 0;                                                                                 \
    x = __builtin_remquo##host(x, y, &local);                                                      \
    *quotient = local;                                                                             \
    return x;                                                                                      \
  }                                                                                                \
  inline void sincos##suffix(T x, T *sine, T *cosine) {                                            \
    *sine = sin(x);                                                                                \
    *cosine = cos(x);                                                                              \
  }

GANGWAY_WITH_POINTERS(double, , )
GANGWAY_WITH_POINTERS(float, , f)
GANGWAY_WITH_POINTERS(float, f, f)
#undef GANGWAY_WITH_POINTERS

inline double nan(const char *) { return __builtin_nan(""); }
inline float nanf(const char *) { return __builtin_nanf(""); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline double rcbrt(double x) { return 1 / cbrt(x); }
inline float rcbrtf(float x) { return 1 / cbrtf(x); }

#define GANGWAY_SIGNED(T)                                                                          \
  inline T abs(T x) { return x < 0 ? -x : x; }
#define GANGWAY_ORDERED(T)                                                                         \
  inline T min(T a, T b) { return b < a ? b : a; }                                                 \
  inline T max(T a, T b) { return a < b ? b : a; }
#define GANGWAY_FLOATING(T)                                                                        \
  inline T abs(T x) { return fabs(x); }                                                            \
  inline T min(T a, T b) { return fmin(a, b); }                                                    \
  inline T max(T a, T b) { return fmax(a, b); }                                                    \
  inline bool isnan(T x) { return __builtin_isnan(x); }                                            \
  inline bool isinf(T x) { return __builtin_isinf(x); }                                            \
  inline bool isfinite(T x) { return __builtin_isfinite(x); }                                      \
  inline bool signbit(T x) { return __builtin_signbit(x); }

GANGWAY_SIGNED(int)
GANGWAY_SIGNED(long)
GANGWAY_SIGNED(long long)
GANGWAY_ORDERED(int)
GANGWAY_ORDERED(long)
GANGWAY_ORDERED(long long)
GANGWAY_ORDERED(unsigned)
GANGWAY_ORDERED(unsigned long)
GANGWAY_ORDERED(unsigned long long)
GANGWAY_FLOATING(float)
GANGWAY_FLOATING(double)

#undef GANGWAY_FLOATING
#undef GANGWAY_ORDERED
#undef GANGWAY_SIGNED

inline long labs(long x) { return abs(x); }
inline long long llabs(long long x) { return abs(x); }
