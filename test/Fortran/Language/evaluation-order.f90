! Subscripts, bounds and arguments have the values that they had before the statement began.
! RUN: %check-run %s
program evaluation_order
  implicit none
  integer :: a(6), order(6), i
  integer, target :: steps(6)
  integer, pointer :: rest(:)

  a = [4, 0, 0, 0, 0, 0]
  order = [2, 3, 4, 5, 6, 1]
  !$acc serial
  a(1:a(1)) = 1
  order(order) = [1, 2, 3, 4, 5, 6]
  !$acc end serial
  if (any(a /= [1, 1, 1, 1, 0, 0])) error stop 1
  if (any(order /= [6, 1, 2, 3, 4, 5])) error stop 2

  a = [1, 2, 3, 4, 5, 6]
  !$acc kernels
  call add(a, (a(1)))
  call add(a, 2 * a(6:1:-1))
  !$acc end kernels
  if (any(a /= [16, 15, 14, 13, 12, 11])) error stop 3

  steps = 0
  !$acc serial private(rest)
  rest => steps
  do i = 1, size(rest)
    rest(1) = i
    rest => rest(2:)
  end do
  !$acc end serial
  if (any(steps /= [1, 2, 3, 4, 5, 6])) error stop 4
contains
  elemental subroutine add(to, term)
    integer, intent(inout) :: to
    integer, intent(in) :: term
    to = to + term
  end subroutine
end program
