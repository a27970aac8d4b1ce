! The device's copy of a declared variable follows allocate and deallocate, and routines see it.
! RUN: %check-run %s
module state
  implicit none
  integer :: scale, table(3) = [1, 2, 3]
  real, allocatable :: a(:, :), b(:)
  real, pointer :: p(:)
  !$acc declare create(scale, a, p) copyin(table)
  !$acc declare device_resident(b)
contains
  real function total()
    !$acc routine seq
    total = scale * sum(a) + table(lbound(a, 2))
  end function
end module

program declare_in_modules
  use state, grid => a
  use openacc
  implicit none
  integer :: n, status
  real :: got

  scale = 2
  !$acc update device(scale)
  do n = 2, 3
    if (allocated(grid)) deallocate (grid)
    if (n > 0) allocate (grid(n, n:n + 1), stat=status)
    if (status /= 0 .or. .not. acc_is_present(grid)) stop 1
    grid = n
    !$acc update device(grid)
    grid = 0
    !$acc serial copyout(got)
    got = total()
    !$acc end serial
    if (got /= 4 * n * n + n) stop 2
  end do

  ! An allocation that fails leaves the device's copy alone.
  allocate (grid(1, 1), stat=status)
  if (status == 0) stop 3
  allocate (b(4), p(4)); p = 1
  !$acc kernels
  b = grid(1, 3)
  p = b + 1
  !$acc end kernels
  if (any(p /= 1)) stop 4
  !$acc update self(p)
  if (any(p /= 4)) stop 5
  deallocate (grid, b, p)
  deallocate (grid, stat=status)
  if (status == 0) stop 6
end program
