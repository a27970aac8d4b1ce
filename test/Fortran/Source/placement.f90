! A directive may stand wherever a statement may, in every kind of program unit.
! RUN: %check-run %s
module places
  implicit none
  private
  public :: doubled, fill, descend
contains
  function doubled(x)
    integer, intent(in) :: x(:)
    integer :: doubled(size(x)), i
    !$acc parallel loop copyout(doubled)
    do i = 1, size(x)
      doubled(i) = 2 * x(i)
    end do
  end function

  subroutine fill(x, value)
    integer, intent(out) :: x(:)
    integer, intent(in) :: value
    integer :: i
    !$acc parallel loop
    do i = 1, size(x)
      x(i) = value
    end do
  end subroutine

  recursive subroutine descend(x, depth)
    integer :: x(4), depth, own(4)
    own = depth
    !$acc data copy(x) copyin(own)
    if (depth > 1) call descend(x, depth - 1)
    !$acc kernels
    x = x + own
    !$acc end kernels
    !$acc end data
  end subroutine
end module

subroutine first(x)
  integer :: x(4)
  !$acc kernels
  x = 0
  !$acc end kernels
  entry again(x)
  !$acc kernels
  x = x + 1
  !$acc end kernels
end

! The main program needs no first line, and its names may be those of intrinsic functions.
use places
integer :: a(4), size, loc, lbound, merge, min
class(*), allocatable :: any_type
!$acc wait
call fill(a, 3)
a = doubled(a)
call descend(a, 3)
if (any(a /= 12)) stop 1
call first(a)
call again(a)
if (any(a /= 2)) stop 2
size = 1; loc = 2; lbound = 3; merge = 4; min = 0
allocate (any_type, source=5)
select case (size)
case (1)
  !$acc enter data copyin(a)
case default
  !$acc wait
end select
select type (any_type)
type is (integer)
  !$acc kernels present(a)
  a = any_type
  !$acc end kernels
end select
associate (part => a(2:3), sum => size + loc)
  block
    integer :: own(size:loc)
    own = lbound + merge + min
    !$acc parallel loop
    do i = 1, 2
      part(i) = own(i) + sum
    end do
  end block
end associate
call fetch()
if (any(a /= [5, 10, 10, 5])) stop 3
contains
subroutine fetch()
  !$acc exit data copyout(a)
end subroutine
end
