// <complex.h>, which std::complex uses too. Branch cuts follow the sign of zero. The inverse
// functions are Kahan's ("Branch Cuts for Complex Elementary Functions", 1987), which keep their
// accuracy near the cuts. Infinite arguments may give NaN where Annex G of C has a limit.
#pragma once

#include "complex.cuh"
#include "library_math.cuh"

namespace gangway {

template <class T> __device__ T creal(complex<T> z) { return z.re; }
template <class T> __device__ T cimag(complex<T> z) { return z.im; }
template <class T> __device__ T cabs(complex<T> z) { return hypot(z.re, z.im); }
template <class T> __device__ T carg(complex<T> z) { return atan2(z.im, z.re); }

template <class T> __device__ complex<T> times_i(complex<T> z) { return {-z.im, z.re}; }
template <class T> __device__ complex<T> over_i(complex<T> z) { return {z.im, -z.re}; }

template <class T> __device__ complex<T> cproj(complex<T> z) {
  if (!isinf(z.re) && !isinf(z.im))
    return z;
  return {fabs(isinf(z.re) ? z.re : z.im), copysign(T(0), z.im)};
}

template <class T> __device__ complex<T> cexp(complex<T> z) {
  T size = exp(z.re);
  if (z.im == 0)
    return {size, z.im};
  T sine, cosine;
  sincos(z.im, &sine, &cosine);
  return {size * cosine, size * sine};
}

template <class T> __device__ complex<T> clog(complex<T> z) {
  T large = fmax(fabs(z.re), fabs(z.im)), small = fmin(fabs(z.re), fabs(z.im));
  // Near the unit circle the logarithm of the rounded modulus would have no correct digit.
  if (large > T(0.5) && large < 2 && !isunordered(z.re, z.im))
    return {log1p((large - 1) * (large + 1) + small * small) / 2, carg(z)};
  return {log(cabs(z)), carg(z)};
}

template <class T> __device__ complex<T> csqrt(complex<T> z) {
  if (isinf(z.im) || (z.re == 0 && z.im == 0))
    return {fabs(z.im), z.im};
  T root = sqrt(fabs(z.re) / 2 + cabs(z) / 2);
  if (z.re >= 0)
    return {root, z.im / (2 * root)};
  return {fabs(z.im) / (2 * root), copysign(root, z.im)};
}

template <class T> __device__ complex<T> cpow(complex<T> base, complex<T> exponent) {
  if (exponent == T(0))
    return T(1);
  if (base == T(0) && exponent.re > 0)
    return T(0);
  return cexp(exponent * clog(base));
}

template <class T> __device__ complex<T> csinh(complex<T> z) {
  return {sinh(z.re) * cos(z.im), z.im == 0 ? z.im : cosh(z.re) * sin(z.im)};
}

template <class T> __device__ complex<T> ccosh(complex<T> z) {
  return {cosh(z.re) * cos(z.im), z.im == 0 ? z.im * copysign(T(1), z.re) : sinh(z.re) * sin(z.im)};
}

template <class T> __device__ complex<T> ctanh(complex<T> z) {
  // Far from the imaginary axis the squares below would overflow.
  if (fabs(z.re) > 20)
    return {copysign(T(1), z.re), 2 * sin(2 * z.im) * exp(-2 * fabs(z.re))};
  T sine = sinh(z.re), cosine = cos(z.im);
  return complex<T>(sine * cosh(z.re), sin(z.im) * cosine) / (sine * sine + cosine * cosine);
}

template <class T> __device__ complex<T> csin(complex<T> z) { return over_i(csinh(times_i(z))); }
template <class T> __device__ complex<T> ccos(complex<T> z) { return ccosh(times_i(z)); }
template <class T> __device__ complex<T> ctan(complex<T> z) { return over_i(ctanh(times_i(z))); }

template <class T> __device__ complex<T> casin(complex<T> z) {
  complex<T> a = csqrt(T(1) - z), b = csqrt(T(1) + z);
  return {atan2(z.re, a.re * b.re - a.im * b.im), asinh(a.re * b.im - a.im * b.re)};
}

template <class T> __device__ complex<T> cacos(complex<T> z) {
  complex<T> a = csqrt(T(1) - z), b = csqrt(T(1) + z);
  return {2 * atan2(a.re, b.re), asinh(b.re * a.im - b.im * a.re)};
}

template <class T> __device__ complex<T> cacosh(complex<T> z) {
  complex<T> a = csqrt(z - T(1)), b = csqrt(z + T(1));
  return {asinh(a.re * b.re + a.im * b.im), 2 * atan2(a.im, b.re)};
}

template <class T> __device__ complex<T> catanh(complex<T> z) {
  T x = fabs(z.re);
  return {copysign(log1p(4 * x / ((1 - x) * (1 - x) + z.im * z.im)) / 4, z.re),
          atan2(2 * z.im, (1 - x) * (1 + x) - z.im * z.im) / 2};
}

template <class T> __device__ complex<T> casinh(complex<T> z) { return over_i(casin(times_i(z))); }
template <class T> __device__ complex<T> catan(complex<T> z) { return over_i(catanh(times_i(z))); }

} // namespace gangway
