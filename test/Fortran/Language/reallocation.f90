! An assignment that would give an allocatable array another shape stops the program.
! RUN: %check-fails %s 2>&1 | FileCheck %s
program reallocation
  implicit none
  real, allocatable :: same(:), shorter(:), source(:)

  allocate (same(0:4), shorter(2), source(5))
  source = 3
  !$acc kernels
  same = source
  !$acc end kernels
  !$acc kernels
  ! CHECK: reallocation.f90:[[@LINE+1]]: {{.*}}this assignment would allocate 'shorter' anew
  shorter = same
  !$acc end kernels
end program
