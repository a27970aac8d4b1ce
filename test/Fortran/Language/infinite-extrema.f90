! The greatest of some numbers may be minus infinity, while that of none is -huge.
! RUN: %check-run %s
program infinite_extrema
  use ieee_arithmetic
  implicit none
  real :: a(300), got(5), low
  logical :: chosen(300)
  integer :: none, place(2)

  low = ieee_value(low, ieee_negative_inf)
  a = low
  chosen = .false.
  chosen(200) = .true.
  none = 0
  !$acc kernels
  got(1) = maxval(a)
  got(2) = maxval(a, chosen)
  got(3) = maxval(a(5:none))
  got(4) = maxval(a(:100), chosen(:100))
  got(5) = minval(-a)
  place(1:1) = maxloc(a, chosen)
  place(2:2) = maxloc(a)
  !$acc end kernels
  if (any(got /= [low, low, -huge(low), -huge(low), -low])) stop 1
  if (any(place /= [200, 1])) stop 2
end program
