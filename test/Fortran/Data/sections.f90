! A clause moves just the section that it names, whatever the array's bounds.
! RUN: %check-run %s
program sections
  use openacc
  implicit none
  integer :: a(-2:5), grid(0:3, -1:2, 2), want(0:3, -1:2, 2), i, first, last
  integer(1) :: small
  integer(8) :: large

  a = 0
  first = 0
  last = 3
  !$acc parallel loop copyout(a(first:last))
  do i = first, last
    a(i) = i + 1
  end do
  if (any(a /= [0, 0, 1, 2, 3, 4, 0, 0])) stop 1

  small = -1
  large = 4
  !$acc data copyin(a(:small)) create(a(large:))
  if (.not. acc_is_present(a(-2:-1)) .or. acc_is_present(a(0:3))) stop 2
  if (.not. acc_is_present(a(4:5))) stop 3
  !$acc end data

  ! The bounds are those that held at the start of the construct.
  !$acc data copy(a(first:last))
  first = 2
  !$acc kernels
  a(0:3) = 9
  !$acc end kernels
  !$acc end data
  if (sum(a) /= 36 .or. acc_is_present(a(0:0))) stop 4

  !$acc data copy(a(last:first))
  if (acc_is_present(a(2:3))) stop 5
  !$acc end data

  grid = 0
  want = 0
  !$acc data create(grid)
  !$acc kernels
  grid = 1
  !$acc end kernels
  !$acc update self(grid(:, 0, 1), grid(3, 2, 2))
  want(:, 0, 1) = 1
  want(3, 2, 2) = 1
  if (any(grid /= want)) stop 6
  !$acc update host(grid(1:2, :1, 2), grid(0, :, :))
  want(1:2, :1, 2) = 1
  want(0, :, :) = 1
  if (any(grid /= want)) stop 7
  !$acc update self(grid(3:0:-2, -1:2:3, 1))
  want(3:0:-2, -1:2:3, 1) = 1
  if (any(grid /= want)) stop 8
  grid = 5
  !$acc update device(grid(lbound(grid, 1), :, size(grid, 3)))
  !$acc update self(grid)
  if (count(grid == 5) /= 4 .or. any(grid(0, :, 2) /= 5)) stop 9
  !$acc end data

  ! The elements between the columns of this section stay as the host has them.
  grid = 2
  !$acc kernels copyout(grid(1:2, 0:1, 1))
  grid(1:2, 0:1, 1) = 3
  !$acc end kernels
  if (sum(grid) /= 68) stop 10
end program
