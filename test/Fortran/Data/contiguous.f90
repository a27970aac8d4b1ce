! A region works on its caller's present data through a dummy argument that is `contiguous`.
! RUN: %check-run %s
module fills
  implicit none
contains
  subroutine fill(x, y, z)
    real, contiguous :: x(:)
    real, contiguous, target :: y(:)
    real :: z(:)
    contiguous :: z
    !$acc kernels
    x = 1
    y = 2
    z = 3
    !$acc end kernels
  end subroutine
end module

program main
  use fills
  implicit none
  real, pointer :: a(:), b(:), c(:)

  allocate (a(4), b(4), c(4), source=0.0)
  !$acc data copy(a, b, c)
  call fill(a, b, c(::2))
  !$acc end data
  if (any(a /= 1) .or. any(b /= 2) .or. any(c /= [3, 0, 3, 0])) stop 1
end program
