! Derived types with extension, bindings, operators and private parts.
module shapes
  use constants, only: wp
  implicit none
  private
  public :: shape, circle, point, origin, operator(+), operator(.dot.), assignment(=), operator(==)
  type point
    real(wp) :: x = 0, y(2) = 1
  end type
  type(point), parameter :: origin = point(1, [2, 3])
  type, abstract :: shape
    type(point) :: centre
    integer, private :: hidden = 3
    class(shape), pointer :: next => null()
    class(*), allocatable :: anything(:)
    procedure(measure), pointer :: hook => null()
  contains
    procedure(measure), deferred :: area
    procedure, pass(self), non_overridable :: scale_by
    procedure, nopass :: version
    generic :: scale => scale_by
    generic :: operator(*) => scale_by
  end type
  type, extends(shape) :: circle
    real(wp), allocatable :: radii(:)
  contains
    procedure :: area => circle_area
    final :: forget
  end type
  abstract interface
    pure real(wp) function measure(self)
      import
      class(shape), intent(in) :: self
    end function
  end interface
  interface point
    module procedure point_at
  end interface
  interface operator(+)
    module procedure add
  end interface
  interface operator(.dot.)
    module procedure add
  end interface
  interface operator(==)
    module procedure same
  end interface
  interface assignment(=)
    module procedure fill
  end interface
contains
  pure real(wp) function circle_area(self)
    class(circle), intent(in) :: self
    circle_area = sum(self%radii)
  end function
  real function scale_by(factor, self)
    real, intent(in) :: factor
    class(shape), intent(in) :: self
    scale_by = factor * self%hidden
  end function
  integer function version()
    version = 1
  end function
  subroutine forget(self)
    type(circle), intent(inout) :: self
  end subroutine
  type(point) function point_at(i)
    integer, value :: i
    point_at%x = i
  end function
  elemental type(point) function add(a, b)
    type(point), intent(in) :: a, b
    add%x = a%x + b%x
  end function
  logical function same(a, b)
    type(point), intent(in) :: a, b
    same = a%x == b%x
  end function
  subroutine fill(a, b)
    type(point), intent(out) :: a
    real, intent(in) :: b
    a%x = b
  end subroutine
end module
