! A program that is linked with -static ends properly, though libgfortran then sees threads.
! RUN: %fc -acc=emulate -static %s -o %t 2> %t.log && %t | FileCheck %s
! CHECK: 30
program static
  implicit none
  integer :: a(10)

  !$acc kernels
  a = 3
  !$acc end kernels
  print *, sum(a)
end program
