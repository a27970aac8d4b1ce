! Procedures that cannot hold a directive, and what -gpu=deepcopy cannot follow.
! RUN: not %fc -acc=emulate -gpu=deepcopy -fsyntax-only -J %t.modules %s 2>&1 \
! RUN:   | FileCheck %s --implicit-check-not=error:
pure subroutine fill(x)
  real, intent(out) :: x(4)
  ! CHECK: :[[@LINE+1]]:3: error: 'fill' is pure, so it cannot launch a region
  !$acc kernels
  x = 1
  !$acc end kernels
end subroutine

subroutine first(x)
  real :: x(4)
  !$acc declare copy(x)
  x(1) = 1
  ! CHECK: :[[@LINE+1]]:3: error: a procedure with a 'declare' directive cannot have an 'entry'
  entry second(x)
end subroutine

subroutine blocks
  type block
    real, allocatable :: u(:)
  end type
  type(block) :: all(3)
  ! CHECK: :[[@LINE+1]]:{{.*}} error: -gpu=deepcopy cannot follow the components of 'all', which is an array
  !$acc enter data copyin(all)
end subroutine
