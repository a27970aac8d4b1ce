! An array whose elements are adjacent is still present in a callee, however that declares it.
! RUN: %check-run %s
module callees
  implicit none
contains
  subroutine explicit(x)
    real :: x(4, 4)
    !$acc kernels present(x)
    x = x + 1
    !$acc end kernels
  end subroutine

  subroutine adjacent(x)
    real, contiguous :: x(:, :)
    !$acc kernels
    x = x + 10
    !$acc end kernels
  end subroutine

  subroutine pass_on(x)
    real :: x(:, :)
    call explicit(x)
    call adjacent(x)
  end subroutine
end module

program no_temporaries
  use callees
  implicit none
  real, target :: a(4, 4, 2)
  real, pointer :: p(:, :)
  integer :: n

  a = 0
  n = 4 + command_argument_count()
  p => a(:, :, 2)
  !$acc data copy(a)
  call pass_on(p)
  call explicit(p)
  call adjacent(p)
  call explicit(a(1:n, 1:n, 2))
  call adjacent(a(1:n, 1:n, 2))
  !$acc end data
  if (any(p /= 33)) stop 1
  call adjacent(a(::2, :, 1))
  if (any(a(:, 1, 1) /= [10, 0, 10, 0])) stop 2
end program
