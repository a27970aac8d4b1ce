! Procedures whose results' shapes depend on their arguments, and every kind of dummy argument.
module procedures
  use shapes, only: spot => point
  implicit none
  integer :: levels
  type grid
    integer :: n(2)
  end type
  interface solve
    module procedure solve, solve_all
  end interface
  interface
    subroutine send(buffer, n) bind(C, name='Send')
      !GCC$ attributes no_arg_check :: buffer
      type(*) :: buffer(*)
      integer, value :: n
    end subroutine
  end interface
  real, external :: legacy
  procedure(solve_all), pointer :: chosen
contains
  function widened(a, n, g) result(r)
    real, intent(in) :: a(0:, :)
    integer, intent(in) :: n
    type(grid), intent(in) :: g
    real :: r(-n:size(a, 1) + levels, max(g%n(2), twice(n)), (ubound(a, dim=2)))
    r = 0
  end function
  pure integer function twice(n)
    integer, intent(in) :: n
    twice = 2 * n
  end function
  function padded(s)
    character(*), intent(in) :: s
    character(len_trim(s(2:)) + 1) :: padded
    padded = s
  end function
  subroutine solve(a, n, f, g, p)
    integer :: n
    real :: a(n, *)
    interface
      real function f(x)
        real, intent(in) :: x
      end function
    end interface
    external :: g
    type(spot), optional :: p
  end subroutine
  subroutine solve_all(a, *)
    integer, allocatable, intent(out) :: a(..)
  end subroutine
end module
