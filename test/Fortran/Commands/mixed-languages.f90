! Fortran, C and C++ share one present table, and a Fortran region calls a C routine.
! RUN: %check-run %s %S/Inputs/from-c.c %S/Inputs/main.cpp -lstdc++
!
! C++'s command links the objects too, given gfortran's library.
! RUN: %fc -acc=emulate -c %s -o %t.o && %cc -acc=emulate -c %S/Inputs/from-c.c -o %t.c.o
! RUN: %cxx -acc=emulate %S/Inputs/main.cpp %t.o %t.c.o -lgfortran -o %t && %t
subroutine work_in_fortran(x, n) bind(C)
  use iso_c_binding
  implicit none
  integer(c_int), value :: n
  real(c_double) :: x(n)
  integer :: i
  interface
    subroutine add_in_c(x, n) bind(C)
      import
      real(c_double) :: x(*)
      integer(c_int), value :: n
    end subroutine
    real(c_double) function halve(x) bind(C)
      import
      !$acc routine seq
      real(c_double), value :: x
    end function
  end interface

  !$acc parallel loop present(x)
  do i = 1, n
    x(i) = halve(x(i))
  end do
  call add_in_c(x, n)
end subroutine
