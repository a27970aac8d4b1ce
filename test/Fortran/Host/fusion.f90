! Regions in a row do not wait for each other and are fused, also across calls.
! RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
! RUN: env GANGWAY_ACC_NOTIFY=1 %t.emulate 2>&1 | FileCheck %s --check-prefix=LAUNCHES
! CHECK: Fusing the regions at lines
! CHECK: Dropping waits between regions
! LAUNCHES: launch CUDA kernel
! LAUNCHES-NOT: launch
module steps
  implicit none
contains
  subroutine scale(n, to, from)
    integer :: n, i
    real :: to(n), from(n)
    !$acc parallel loop present(to, from)
    do i = 1, n
      to(i) = 2 * from(i)
    end do
  end subroutine

  subroutine add(n, to, from)
    integer :: n, i
    real :: to(n), from(n)
    !$acc parallel loop present(to, from)
    do i = 1, n
      to(i) = to(i) + from(i)
    end do
  end subroutine
end module

program fusion
  use steps
  implicit none
  integer, parameter :: n = 100
  real :: a(n), c(n), scratch(n)
  integer :: i

  a = [(i, i = 1, n)]
  c = 1
  !$acc data copyin(a) copy(c) create(scratch)
  call scale(n, scratch, a)
  call add(n, c, scratch)
  !$acc end data
  if (any(c /= 2 * a + 1)) stop 1
end program
