! A report names an array that is assigned as a whole as the program does.
! RUN: %fc -acc=emulate -Minfo=accel -c %s -o %t.o 2>&1 | FileCheck %s
subroutine largest(n, a)
  integer :: n, i
  real :: a(n), w(3)
  !$acc kernels
  do i = 1, n
    ! CHECK: all iterations repeat the write to 'w' at line [[@LINE+1]];
    w = a(i) * [1, -2, 3]
    a(i) = maxval(w)
  end do
  !$acc end kernels
end subroutine
