! Generic names, defined operators, elemental procedures, and bindings whose target is known.
! RUN: %check-run %s
module duals
  implicit none
  type dual
    real :: v, d
  contains
    procedure :: slope
    procedure, pass(self) :: shifted
    procedure, non_overridable :: clear
    procedure, nopass :: unit
    procedure, private :: times
    generic :: operator(*) => times
  end type
  type, extends(dual) :: steep
    real :: extra = 100
  contains
    procedure :: slope => steep_slope
  end type
  interface twice
    module procedure twice_integer, twice_real
  end interface
  interface assignment(=)
    module procedure from_real
  end interface
  interface operator(.dot.)
    module procedure dot
  end interface
contains
  elemental real function slope(self)
    class(dual), intent(in) :: self
    slope = self%d
  end function
  elemental real function steep_slope(self)
    class(steep), intent(in) :: self
    steep_slope = self%dual%slope() + self%extra
  end function
  real function shifted(by, self)
    integer, value :: by
    class(dual) :: self
    by = by + 1
    shifted = self%v + by
  end function
  elemental subroutine clear(self)
    class(dual), intent(inout) :: self
    self%d = 0
  end subroutine
  real function unit()
    unit = 1
  end function
  elemental type(dual) function times(a, b)
    class(dual), intent(in) :: a, b
    times = dual(a%v * b%v, a%v * b%d + a%d * b%v)
  end function
  elemental subroutine from_real(to, from)
    type(dual), intent(out) :: to
    real, intent(in) :: from
    to%v = from
    to%d = 1
  end subroutine
  elemental integer function twice_integer(i)
    integer, intent(in) :: i
    twice_integer = 2 * i
  end function
  elemental real function twice_real(x)
    real, intent(in) :: x
    twice_real = 2 * x + 0.5
  end function
  pure real function dot(a, b)
    real, intent(in) :: a(:), b(:)
    dot = sum(a * b)
  end function
end module

program generic_and_bound
  use duals
  implicit none
  type(dual) :: x(4)
  type(steep) :: s(4)
  real :: r(4, 3)
  integer :: i

  !$acc parallel loop
  do i = 1, 4
    x(i) = real(i)
    s(i) = steep(dual=x(i) * x(i))
    r(i, 1) = s(i)%slope() + s(i)%shifted(i) + x(i)%unit()
    r(i, 2) = twice(i) + twice(x(i)%v) + ([1., 2.] .dot. [x(i)%v, x(i)%d])
  end do
  if (any(r(:, 1) /= [(102 + 3 * i + i * i, i = 1, 4)])) error stop 1
  if (any(r(:, 2) /= [(5 * i + 2.5, i = 1, 4)])) error stop 2
  !$acc kernels
  x = x(4:1:-1) * x(2)
  call s(2:3)%clear()
  r(:, 3) = x%slope() + twice(s%d)
  !$acc end kernels
  if (any(r(:, 3) /= [10.5, 5.5, 4.5, 19.5])) error stop 3
end program
