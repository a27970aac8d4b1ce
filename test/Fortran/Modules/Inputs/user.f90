! Uses the three modules beside it. A wrong constant gives a kind of -1, which does not compile.
program user
  use iso_c_binding
  use iso_fortran_env, only: wp => real64, output_unit
  use constants
  use shapes
  use procedures
  implicit none
  integer(merge(4, -1, pi == 3.141592653589793_wp .and. third == 1.0 / 3)) :: k1
  integer(merge(4, -1, least < 0 .and. long_third == 1.0_16 / 3 .and. zero == 0)) :: k2
  integer(merge(4, -1, root == (0.1_wp, -2.0_wp) .and. lowest + 1 == -huge(1_8))) :: k3
  integer(merge(4, -1, table(1, 1) == -2 .and. size(nothing) == 0 .and. yes)) :: k4
  integer(merge(4, -1, len(greeting) == 18 .and. ichar(greeting(18:18)) == 200)) :: k5
  integer(merge(4, -1, names(2) == 'vv' .and. origin%y(2) == 3 .and. green == 2)) :: k6
  integer(merge(4, -1, lbound(halo, 1) == -1 .and. ichar(greeting(8:8)) == 92)) :: k7
  type(circle) :: c
  type(spot) :: p
  type(grid) :: g
  class(shape), allocatable :: s
  real, target :: a(3, 3)
  integer, allocatable :: list(:)

  p = point(3) + spot(x=1.0_wp) .dot. origin
  p = 2.0
  if (p == origin .or. p .eq. c%shape%centre) stop 1
  allocate (s, source=c)
  a = s%area() + c%scale(2.0) + 2.0 * c + c%version() + c%hook() + legacy(1)
  handle = address_of(a)
  call c_f_pointer(handle, view, [9])
  field = sum(widened(a, 1, g), 3)
  title = padded('abc')
  call solve(a, 3, half, send, p=p)
  call solve(list, *10)
  call apply(solve)
  call send(a, first + second + part + whole(1) + steps)
  call send(p, 1)
  !$acc kernels
  a = k1 + k2 + k3 + k4 + k5 + k6 + k7 + p%x + g%n(1) + whole(1)
  !$acc end kernels
10 write (output_unit, nml=settings)
contains
  real function half(x)
    real, intent(in) :: x
    half = x / 2
  end function
  subroutine apply(f)
    procedure(solve) :: f
  end subroutine
end program
