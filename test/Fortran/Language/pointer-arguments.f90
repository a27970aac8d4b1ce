! Routines take pointer and allocatable dummy arguments, and may set a private pointer.
! RUN: %check-run %s
module rows
  implicit none
contains
  subroutine pick(row, a, j)
    !$acc routine seq
    real, pointer :: row(:)
    real, target :: a(:, :)
    integer :: j
    row => a(j, :)
  end subroutine

  real function total(row, heap)
    !$acc routine seq
    real, pointer, intent(in) :: row(:)
    real, allocatable, intent(in) :: heap(:)
    total = sum(row) + heap(-2)
  end function
end module

program pointer_arguments
  use rows
  implicit none
  real, target :: a(3, 4)
  real, pointer :: row(:), square(:, :)
  real, allocatable :: heap(:)
  real :: r(3)
  integer :: j

  allocate (heap(-2:0))
  heap = [100, 0, 0]
  a = reshape([(j, j = 1, 12)], [3, 4])
  !$acc parallel loop private(square)
  do j = 1, 3
    square(1:2, 0:1) => a(j, :)
    r(j) = total(a(j, :), heap) + square(2, 1)
  end do
  if (any(r /= [132, 137, 142])) error stop 1
  !$acc parallel loop private(row)
  do j = 1, 3
    call pick(row, a, j)
    r(j) = total(row, heap)
  end do
  if (any(r /= [122, 126, 130])) error stop 2
end program
