! Regions and routines may name arguments that are absent.
! RUN: %check-run %s
module steps
  implicit none
contains
  pure real function scaled(x, by, shifts)
    !$acc routine seq
    real, intent(in) :: x
    real, intent(in), optional :: by, shifts(:)
    scaled = x
    if (present(by)) scaled = scaled * by
    if (present(shifts)) scaled = scaled + sum(shifts)
  end function

  subroutine advance(u, source, by, fixed, total)
    real :: u(:)
    real, optional :: source(:), by, fixed(3), total
    integer :: i
    !$acc parallel loop copyin(source)
    do i = 1, size(u)
      if (present(source)) u(i) = u(i) + source(i)
      u(i) = scaled(u(i), by, fixed)
    end do
    !$acc kernels
    if (present(total)) total = sum(u)
    !$acc end kernels
  end subroutine

  subroutine masked(u, mask, cap, total)
    real :: u(:), total
    logical, optional :: mask(:)
    real, optional :: cap
    !$acc kernels
    total = sum(u, mask=mask)
    u = max(u, 2.0, cap)
    !$acc end kernels
  end subroutine
end module

program optional_arguments
  use steps
  implicit none
  real :: u(4), total
  real, allocatable :: unallocated(:)
  real, pointer :: nowhere => null()
  integer :: i

  u = [1, 2, 3, 4]
  call advance(u)
  if (any(u /= [1, 2, 3, 4])) error stop 1
  call advance(u, by=2.0, total=total)
  if (any(u /= [2, 4, 6, 8]) .or. total /= 20) error stop 2
  call advance(u, [1., 0., 1., 0.], fixed=[1., 2., 3.])
  if (any(u /= [9, 10, 13, 14])) error stop 3
  call advance(u, unallocated, nowhere)
  if (any(u /= [9, 10, 13, 14])) error stop 4
  !$acc parallel loop
  do i = 1, 4
    u(i) = scaled(real(i), shifts=unallocated) + scaled(shifts=[1., 2.], x=0.)
  end do
  if (any(u /= [4, 5, 6, 7])) error stop 5
  call masked(u, total=total)
  if (any(u /= [4, 5, 6, 7]) .or. total /= 22) error stop 6
  call masked(u, u > 5, 5.0, total)
  if (any(u /= [5, 5, 6, 7]) .or. total /= 13) error stop 7
end program
