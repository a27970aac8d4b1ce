! OpenMP's workshare takes no calls, so none is added to the assignments in it. The device's copy of a
! declared variable still follows those before and after it.
! RUN: %check-run %s -fopenmp
module state
  implicit none
  real, allocatable :: a(:)
  !$acc declare create(a)
contains
  real function total()
    !$acc routine seq
    total = sum(a)
  end function
end module

program declare_beside_openmp
  use state
  implicit none
  real :: before, after

  a = [1, 2]
  !$acc serial copyout(before)
  before = total()
  !$acc end serial

  !$omp parallel workshare
  a = 2 * a
  !$omp end parallel workshare
  a = [a, 10.0]
  !$acc serial copyout(after)
  after = total()
  !$acc end serial
  if (before /= 3 .or. after /= 16) error stop
end program
