! gfortran keeps constants in memory that cannot be written, so a copy back must leave them alone.
! RUN: %check-run %s
subroutine scale(from, n, to, halves)
  implicit none
  integer :: n, i
  real :: from(3), to(3)
  logical :: halves
  !$acc data copy(from, to)
  !$acc kernels
  if (halves) n = n / 2
  do i = 1, n
    to(i) = 2 * from(i)
  end do
  !$acc end kernels
  !$acc end data
end subroutine

program constant_arguments
  implicit none
  real, parameter :: table(3) = [1, 2, 3]
  real :: a(3)
  call scale(table, 3, a, .false.)
  if (any(a /= 2 * table)) stop 1
end program
