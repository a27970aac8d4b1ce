! Nothing may jump out of a compute construct.
! RUN: not %fc -acc=emulate -fsyntax-only -J %t.modules %s 2>&1 \
! RUN:   | FileCheck %s --implicit-check-not=error:
subroutine leave(a)
  real :: a(3)
  steps: do k = 1, 2
    !$acc parallel loop
    do i = 1, 3
      if (a(i) < 0) cycle
      ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: 'cycle' cannot leave a compute construct
      if (a(i) > 0) cycle steps
      ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: a jump cannot leave a compute construct
      if (a(i) > 1) goto 10
      ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: 'return' cannot leave a compute construct
      if (a(i) > 2) return
    end do
    !$acc kernels
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: 'exit' cannot leave a compute construct
    if (a(1) > 0) exit
    !$acc end kernels
  end do steps
10 continue
end subroutine
