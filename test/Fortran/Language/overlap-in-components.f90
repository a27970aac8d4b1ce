! A temporary array has room for a component that a loop's counter chooses.
! RUN: %check-run %s
program overlap_in_components
  implicit none
  integer, parameter :: n = 300
  type line
    integer, allocatable :: v(:)
  end type
  type(line) :: lines(2)
  integer :: i, k

  lines(1)%v = [(i, i = 1, n)]
  lines(2)%v = -lines(1)%v
  !$acc enter data copyin(lines)
  !$acc kernels copy(lines(1)%v, lines(2)%v)
  do k = 1, 2
    lines(k)%v(2:) = lines(k)%v(:n - 1)
  end do
  !$acc end kernels
  if (any(lines(1)%v /= [1, (i, i = 1, n - 1)]) .or. any(lines(2)%v /= -lines(1)%v)) error stop 1
end program
