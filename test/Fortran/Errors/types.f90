! The device lacks long reals and dynamic types, and cannot allocate.
! RUN: not %fc -acc=emulate -fsyntax-only -J %t.modules %s 2>&1 \
! RUN:   | FileCheck %s --implicit-check-not=error:
subroutine kinds(quad, anything, heap)
  type holder
    real, allocatable :: v(:)
  end type
  type(holder) :: many(2), one
  real(16) :: quad
  class(*) :: anything
  real, allocatable :: heap(:)
  !$acc parallel loop
  do i = 1, 2
    many(i)%v(1) = one%v(1)
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}no real numbers of kind 16, as 'quad' needs
    quad = i
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}'many(i)', since that would allocate
    many(i) = one
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: device code cannot allocate or deallocate
    allocate (heap(3))
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: device code cannot have this 'select
    select type (anything)
    end select
  end do
  ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: device code cannot make a private copy of 'one'
  !$acc parallel loop private(one)
  do i = 1, 2
    one%v = i
  end do
end subroutine
