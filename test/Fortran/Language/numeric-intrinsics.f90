! The elemental intrinsics of numbers agree with the host's, for arguments of either sign.
! RUN: %check-run %s
program numeric_intrinsics
  implicit none
  real(8) :: got(50, -6:6), want(50, -6:6)
  integer :: k

  call apply(got, .true.)
  call apply(want, .false.)
  do k = 1, size(got, 1)
    if (.not. all(abs(got(k, :) - want(k, :)) <= 1d-6 * (1 + abs(want(k, :))))) error stop k
  end do
contains
  subroutine apply(r, on_device)
    real(8) :: r(50, -6:6), x
    real :: s
    integer :: i, odd
    logical :: on_device
    r = 0
    !$acc parallel loop if(on_device)
    do i = -6, 6
      x = i * 0.75d0
      s = i * 0.5
      odd = 2 * i + 1
      r(1:4, i) = [mod(i, 4), modulo(i, 4), modulo(i, -4), modulo(17, odd)]
      r(5:8, i) = [mod(x, 2d0), modulo(x, 2d0), modulo(x, -1.5d0), dim(x, 1d0)]
      r(9:14, i) = [nint(s), int(s), floor(s), ceiling(s), idnint(x), ifix(s)]
      r(15:16, i) = [aint(s), anint(s)]
      r(17:20, i) = [sign(3, i), isign(i, -1), iabs(i), dim(2, i)]
      r(21:23, i) = [sign(2d0, x), dsign(x, -1d0), dprod(s, s)]
      r(24, i) = max(i, 2, -i) + min0(i, 1) + amax1(s, 0.) + dmin1(x, 1d0, -x) + amax0(i, 1)
      r(25, i) = sin(x) + dcos(x) + tan(s) + atan(x) + atan2(x, -1d0) + asin(x / 5) + acos(s / 4)
      r(26, i) = exp(x) + alog(s + 4) + dlog10(x + 5) + sqrt(abs(s)) + hypot(x, 2d0)
      r(27, i) = sinh(x) + cosh(s) + tanh(x) + asinh(x) + acosh(x + 6) + atanh(x / 5)
      r(28, i) = erf(x) + erfc(s) + gamma(x + 5) + log_gamma(x + 5)
      r(29, i) = bessel_j0(x) + bessel_j1(x) + bessel_jn(2, x) + bessel_y0(x + 5)
      r(30:34, i) = [x**2, x**3, 2d0**i, (x + 5)**(-2), (x + 5)**x]
      r(35:39, i) = [i**2, 2**i, (-1)**i, odd**(-1), odd**abs(i)]
      r(40, i) = float(i) / 4 + i / 4 + dble(s) + sngl(x) + real(i, 8) + dfloat(i)
      r(41:43, i) = [scale(x, i), fraction(x), real(exponent(x), 8)]
      r(44, i) = (nearest(s + 4, 1.) - (s + 4)) / epsilon(s)
      r(45, i) = merge(x, -1d0, i > 0) + huge(i) / 2**30 + tiny(x) + digits(s) + kind(x)
      r(46, i) = transfer(s, i)
      r(47, i) = sind(30 * x) + cosd(30 * x)
      r(48, i) = nint(x * 1d10, 8) + floor(x * 1d10, kind=8)
      r(49, i) = -2**2 * x + (-x)**2 - 7 / odd * odd
      r(50, i) = 10**(-s) + s**0 + abs(s)**0.5
    end do
  end subroutine
end program
