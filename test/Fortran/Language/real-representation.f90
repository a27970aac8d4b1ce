! The functions of `ieee_arithmetic`, those on the model of real numbers, and `erfc_scaled`.
! RUN: %check-run %s
program real_representation
  use, intrinsic :: ieee_arithmetic
  implicit none
  real(8) :: x(14), got(18, 14), want(18, 14)
  integer :: k

  x(1:11) = [-26d0, -2.5d0, -0d0, 0d0, tiny(1d0) / 4, 0.3d0, 3.5d0, 25.9d0, 26d0, 700d0, 1d30]
  x(12:14) = ieee_value(1d0, [ieee_positive_inf, ieee_negative_inf, ieee_quiet_nan])
  call apply(got, .true.)
  call apply(want, .false.)
  do k = 1, size(got, 1)
    if (.not. all(agree(got(k, :), want(k, :)))) error stop k
  end do
contains
  elemental logical function agree(a, b)
    real(8), intent(in) :: a, b
    agree = a == b .or. (isnan(a) .and. isnan(b))
    if (ieee_is_finite(b)) agree = abs(a - b) <= 8 * epsilon(b) * abs(b)
  end function

  subroutine apply(r, on_device)
    real(8) :: r(18, 14)
    logical :: on_device
    integer :: i
    r = 0
    !$acc parallel loop if(on_device)
    do i = 1, size(x)
      r(1:5, i) = merge(1, 0, [ieee_is_finite(x(i)), ieee_is_nan(x(i)), ieee_is_negative(x(i)), &
                               ieee_is_normal(x(i)), ieee_unordered(1.0, x(i))])
      r(6:8, i) = [ieee_copy_sign(2d0, x(min(i, 13))), ieee_rint(x(i)), ieee_logb(x(i))]
      r(9:10, i) = [ieee_rem(x(i), 2d0), ieee_next_after(x(i), 1d0) - x(i)]
      r(11:12, i) = [ieee_value(x(i), ieee_quiet_nan), ieee_value(x(i), ieee_negative_inf)]
      r(13, i) = sign(1.0, ieee_value(1.0, ieee_negative_zero))
      r(14, i) = ieee_value(1.0, ieee_positive_subnormal)
      r(15, i) = erfc_scaled(x(i))
      if (ieee_is_finite(x(i))) then
        r(16:17, i) = [rrspacing(x(i)), set_exponent(x(i), i)]
        r(18, i) = rrspacing(real(x(i)))
      end if
    end do
  end subroutine
end program
