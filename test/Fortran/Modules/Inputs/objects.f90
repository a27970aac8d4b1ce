! Constructors and generic interfaces that arrive twice under one name, and a type to be extended.
module objects
  implicit none
  integer, parameter :: flat(2, 2) = 5, turned(2, 2) = transpose(reshape([1, 2, 3, 4], [2, 2]))
  integer, parameter :: doubled(2, 2) = 2 * turned, column(2) = turned(:, 2), assumed(*) = [7, 8]
  real(8), parameter :: weights(3) = (/ 1, 4, 1 /) / 6.0
  character(4), parameter :: labels(2) = [character(4) :: 'u', 'rho']
  type, abstract :: step
    real :: stencil(2, 2) = reshape([1, 2, 3, 4], [2, 2])
    character(8) :: name = 'step'
  contains
    procedure(advance), deferred :: run
    procedure :: equals
    generic :: operator(==) => equals
  end type
  type, extends(step) :: euler
    integer :: order = 1
  contains
    procedure :: run
    procedure :: equals_number
    generic :: operator(==) => equals_number
  end type
  type holder
    class(step), allocatable :: item
    type(euler) :: pair(2)
  end type
  type(euler), parameter :: second = euler(order=2)
  class(step), pointer :: current(:)
  abstract interface
    subroutine advance(self, u, n)
      import
      class(step), intent(inout) :: self
      integer, intent(in) :: n
      real, intent(inout) :: u(0:n + 1, 2 * n)
    end subroutine
  end interface
  interface euler
    module procedure make_euler
  end interface
  interface norm
    module procedure norm
  end interface
  interface sqrt
    module procedure root
  end interface
contains
  subroutine run(self, u, n)
    class(euler), intent(inout) :: self
    integer, intent(in) :: n
    real, intent(inout) :: u(0:n + 1, 2 * n)
  end subroutine
  logical function equals(a, b)
    class(step), intent(in) :: a, b
    equals = a%name == b%name
  end function
  logical function equals_number(a, b)
    class(euler), intent(in) :: a
    integer, intent(in) :: b
    equals_number = a%order == b
  end function
  type(euler) function make_euler(exact)
    logical, intent(in) :: exact
    make_euler%order = merge(4, 1, exact)
  end function
  pure real function norm(x)
    real, intent(in), contiguous :: x(:)
    norm = sum(x)
  end function
  integer function root(i)
    integer, intent(in) :: i
    root = i / 2
  end function
  subroutine by_shape(s)
    class(step), contiguous :: s(:)
  end subroutine
  subroutine by_size(s)
    class(step) :: s(*)
  end subroutine
  subroutine by_rank(s, anything)
    class(step), optional :: s(..)
    class(*), pointer, intent(in) :: anything
  end subroutine
end module

module everything
  use objects
end module
