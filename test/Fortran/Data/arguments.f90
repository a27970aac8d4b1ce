! Clauses take every kind of dummy argument, also one that is absent, empty or not allocated.
! RUN: %check-run %s
program arguments
  use openacc
  implicit none
  real, target :: a(6, 4)
  real, allocatable :: b(:)
  real, pointer :: p(:, :) => null()
  integer :: i

  a = 1
  call maybe(a(:, 1))
  call maybe(a(:, 1), a(:, 2), 3.0)
  call maybe(a(:, 1), b)
  if (any(a(:, 1) /= 7)) stop 1
  call shaped(a(1:0, :))
  call shaped(a(5:1:-2, 2:4:2))
  if (sum(a(:, 2:)) /= 24 .or. a(3, 4) /= 2) stop 2
  call sized(a, 6)
  if (any(a(:, 3) /= [(i, i = 1, 6)])) stop 3

  call deferred(b, p)
  allocate (b(-1:1), source=1.0)
  p(2:, 0:) => a(::5, 3:)
  call deferred(b, p)
  if (any(b /= [0, 1, 2]) .or. a(6, 3) /= -6 .or. a(2, 3) /= 2) stop 4

  !$acc data copy(a)
  call resident(a(2, :))
  !$acc end data
  if (any(a(2, :) /= 8)) stop 5
contains
  subroutine maybe(x, y, scale)
    real :: x(6)
    real, optional :: y(:), scale
    !$acc data copy(x) copyin(y, scale)
    !$acc update device(y) if(present(y))
    !$acc parallel loop present(x, y)
    do i = 1, 6
      x(i) = x(i) + 1
      if (present(y)) x(i) = x(i) + scale * y(i)
    end do
    !$acc end data
  end subroutine

  subroutine shaped(x)
    real :: x(0:, :)
    !$acc kernels copy(x)
    x = x + 1
    !$acc end kernels
  end subroutine

  subroutine sized(x, n)
    integer :: n
    real :: x(n, 0:*)
    !$acc data copyout(x(:, 2:2))
    !$acc parallel loop
    do i = 1, n
      x(i, 2) = i
    end do
    !$acc end data
  end subroutine

  subroutine deferred(x, y)
    real, allocatable :: x(:)
    real, pointer :: y(:, :)
    logical :: exist
    exist = allocated(x)
    !$acc enter data copyin(x, y)
    !$acc serial present(x, y)
    if (exist) then
      x = x + [-1, 0, 1]
      y(3, 0) = -y(3, 0)
    end if
    !$acc end serial
    !$acc exit data copyout(x, y)
  end subroutine

  subroutine resident(x)
    real :: x(:)
    !$acc kernels default(present)
    x = 8
    !$acc end kernels
  end subroutine
end program
