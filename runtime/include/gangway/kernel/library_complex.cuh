// <complex.h>, which std::complex uses too. Branch cuts follow the sign of zero. The inverse
// functions are Kahan's ("Branch Cuts for Complex Elementary Functions", 1987), which keep their
// accuracy near the cuts. Infinities and NaNs give the limits of Annex G of the C standard.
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

template <class T> __device__ T larger_part(complex<T> z) { return fmax(fabs(z.re), fabs(z.im)); }
// Beside such a number, 1 is lost in rounding, and its square may overflow.
template <class T> __device__ bool is_far(complex<T> z) { return larger_part(z) > T(1e9); }
template <class T> __device__ bool is_near_zero(complex<T> z) { return larger_part(z) < T(1e-30); }

// exp(x) * factor / divisor, which may be finite although exp(x) is not.
template <class T> __device__ T exp_times(T x, T factor, T divisor = 1) {
  T root = exp(x / 2);
  return root * factor * (root / divisor);
}

template <class T> __device__ complex<T> cexp(complex<T> z) {
  if (z.im == 0)
    return {exp(z.re), z.im};
  T sine, cosine;
  sincos(z.im, &sine, &cosine);
  if (fabs(z.re) > 80) {
    if (isinf(z.re) && isnan(sine))
      return z.re > 0 ? complex<T>(z.re, sine) : complex<T>(0, copysign(T(0), z.im));
    return {exp_times(z.re, cosine), exp_times(z.re, sine)};
  }
  T size = exp(z.re);
  return {size * cosine, size * sine};
}

template <class T> __device__ complex<T> clog(complex<T> z) {
  T large = larger_part(z), small = fmin(fabs(z.re), fabs(z.im));
  // Near the unit circle the logarithm of the rounded modulus would have no correct digit.
  if (large > T(0.5) && large < 2 && !isunordered(z.re, z.im))
    return {log1p((large - 1) * (large + 1) + small * small) / 2, carg(z)};
  const int scale = is_far(z) ? -1 : is_near_zero(z) ? 64 : 0;
  return {log(cabs(z * ldexp(T(1), scale))) - scale * T(0.69314718055994531), carg(z)};
}

template <class T> __device__ complex<T> csqrt(complex<T> z) {
  if (isinf(z.im) || (z.re == 0 && z.im == 0))
    return {fabs(z.im), z.im};
  const T scale = is_far(z) ? T(0.5) : is_near_zero(z) ? T(0x1p32) : T(1);
  const complex<T> scaled = z * (scale * scale);
  T root = sqrt(fabs(scaled.re) / 2 + cabs(scaled) / 2) / scale;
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

// sinh(x) * factor and cosh(x) * factor, in which a zero outweighs an infinity or a NaN.
template <class T> __device__ T sinh_times(T x, T factor) {
  if (x == 0 || factor == 0)
    return copysign(T(0), x) * copysign(T(1), factor);
  return fabs(x) > 80 ? copysign(T(1), x) * exp_times(fabs(x), factor, T(2)) : sinh(x) * factor;
}
template <class T> __device__ T cosh_times(T x, T factor) {
  return factor == 0 ? factor : fabs(x) > 80 ? exp_times(fabs(x), factor, T(2)) : cosh(x) * factor;
}

template <class T> __device__ complex<T> csinh(complex<T> z) {
  const T sine = sin(z.im);
  if (isinf(z.re) && isnan(sine))
    return {z.re, sine};
  return {sinh_times(z.re, cos(z.im)), cosh_times(z.re, sine)};
}

template <class T> __device__ complex<T> ccosh(complex<T> z) {
  const T sine = sin(z.im);
  if (isinf(z.re) && isnan(sine))
    return {fabs(z.re), sine};
  return {cosh_times(z.re, cos(z.im)), sinh_times(z.re, sine)};
}

template <class T> __device__ complex<T> ctanh(complex<T> z) {
  if (z.im == 0)
    return {tanh(z.re), z.im};
  T sine, cosine;
  sincos(z.im, &sine, &cosine);
  if (isnan(sine))
    return isinf(z.re) ? complex<T>(copysign(T(1), z.re), copysign(T(0), z.im))
                       : complex<T>(z.re == 0 ? z.re : sine, sine);
  // Far from the imaginary axis the squares below would overflow.
  if (fabs(z.re) > 20)
    return {copysign(T(1), z.re), 4 * sine * cosine * exp(-2 * fabs(z.re))};
  T growth = sinh(z.re);
  return complex<T>(growth * cosh(z.re), sine * cosine) / (growth * growth + cosine * cosine);
}

template <class T> __device__ complex<T> csin(complex<T> z) { return over_i(csinh(times_i(z))); }
template <class T> __device__ complex<T> ccos(complex<T> z) { return ccosh(times_i(z)); }
template <class T> __device__ complex<T> ctan(complex<T> z) { return over_i(ctanh(times_i(z))); }

template <class T> __device__ T quarter_turn() { return T(1.5707963267948966); }
// The size of the part of an inverse sine or cosine that grows with z, where z is far from 0.
template <class T> __device__ T log_of_twice(complex<T> z) {
  return clog(z).re + T(0.69314718055994531);
}

template <class T> __device__ complex<T> casin(complex<T> z) {
  if (is_far(z))
    return {atan2(z.re, fabs(z.im)), copysign(log_of_twice(z), z.im)};
  if (z.re == 0)
    return {z.re, asinh(z.im)};
  complex<T> a = csqrt(T(1) - z), b = csqrt(T(1) + z);
  return {atan2(z.re, a.re * b.re - a.im * b.im), asinh(a.re * b.im - a.im * b.re)};
}

template <class T> __device__ complex<T> cacos(complex<T> z) {
  if (is_far(z))
    return {fabs(carg(z)), -copysign(log_of_twice(z), z.im)};
  if (z.re == 0)
    return {quarter_turn<T>(), -asinh(z.im)};
  complex<T> a = csqrt(T(1) - z), b = csqrt(T(1) + z);
  return {2 * atan2(a.re, b.re), asinh(b.re * a.im - b.im * a.re)};
}

template <class T> __device__ complex<T> cacosh(complex<T> z) {
  const complex<T> angle = cacos(z);
  return {fabs(angle.im), copysign(angle.re, z.im)};
}

template <class T> __device__ complex<T> catanh(complex<T> z) {
  if (z.re == 0)
    return {z.re, atan(z.im)};
  if (is_infinite(z))
    return {copysign(T(0), z.re), isnan(z.im) ? z.im : copysign(quarter_turn<T>(), z.im)};
  if (is_far(z)) {
    const T size = cabs(z / T(2));
    const complex<T> inverse = ~z / size / size / T(4);
    return {inverse.re, copysign(quarter_turn<T>(), z.im) + inverse.im};
  }
  const T x = fabs(z.re), gap = (1 - x) * (1 - x) + z.im * z.im;
  // At the pole, the square of a small imaginary part may vanish.
  const T growth = x == 1 && fabs(z.im) < 1 ? (log(hypot(T(2), z.im)) - log(fabs(z.im))) / 2
                                            : log1p(4 * x / gap) / 4;
  return {copysign(growth, z.re), atan2(2 * z.im, (1 - x) * (1 + x) - z.im * z.im) / 2};
}

template <class T> __device__ complex<T> casinh(complex<T> z) { return over_i(casin(times_i(z))); }
template <class T> __device__ complex<T> catan(complex<T> z) { return over_i(catanh(times_i(z))); }

} // namespace gangway
