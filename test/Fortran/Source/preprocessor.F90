! Macros expand in directives and may write them, and included files may hold them.
! RUN: %check-run %s -DSTART=3
#include "Inputs/macros.h"
program preprocessor
  use openacc
  implicit none
  integer, parameter :: n = 5
  integer :: a(n), i

#if _OPENACC < 201111
  stop 1
#endif
  a = START
  include 'Inputs/loop.inc'
#include "Inputs/loop.inc"
  if (any(a /= [(3 + 2 * i, i = 1, n)])) stop 2

  !$acc enter data create(a)
  ON_DEVICE(present(a))
  EACH(i)
    a(i) = SQUARE(i + 1)
  end do
  if (a(1) /= 5) stop 3
  !$acc parallel loop vector_length(LENGTH) &
#ifdef UNDEFINED
  !$acc& if(.false.) &
#else
  !$acc& async(START) &
#endif
  !$acc& present(a)
  EACH(i)
    a(i) = a(i) &
#ifdef START
      + START &
#endif
      + 1
  end do
  !$acc exit data copyout(a) wait(3)
  if (any(a /= [((i + 1)**2 + 4, i = 1, n)])) stop 4
  if (__LINE__ /= 40) stop 5
end program
