! nvfortran takes an indented line of the preprocessor, and so does gangway-fc.
! RUN: %check-run %s -DSCALE=3
! RUN: %fc -DSCALE=3 -MD -MF %t.d %s -o %t.plain && %t.plain
! RUN: grep -q 'Source/indented-preprocessor.F90' %t.d
program indented
  implicit none
  integer :: a(4), i

  !$acc parallel loop
  do i = 1, 4
    #ifdef SCALE
    a(i) = SCALE * i
    #else
    a(i) = 0
    #endif
  end do
  if (sum(a) /= 30) stop 1
  if (__LINE__ /= 18) stop 2
end program
