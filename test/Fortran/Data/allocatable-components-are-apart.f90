! Each allocatable component has elements of its own, so kernels can share out loops over blocks.
! RUN: %check-run %s
! RUN: %fc -acc -Minfo=accel -J %t.modules -c %s -o %t.o 2>&1 | FileCheck %s
module blocks
  implicit none
  type :: patch
    real, allocatable :: u(:), v(:)
  end type
contains
  real function before(p, i)
    !$acc routine seq
    type(patch), intent(in) :: p
    integer, intent(in) :: i
    before = p%u(i - 1)
  end function
end module

program apart
  use blocks
  implicit none
  type(patch) :: h(3), one
  integer :: m, i

  do m = 1, 3
    h(m)%u = spread(0.0, 1, 70)
    h(m)%v = [(i * m, i = 1, 70)]
  end do
  one = h(1)
  ! CHECK: implicit copyin(h(i)%v)
  ! CHECK: [[@LINE+2]], !$acc loop {{.*}}vector{{.*}} collapse(2)
  !$acc kernels
  do m = 1, 3
    do i = 2, 70
      h(m)%u(i) = h(m)%v(i - 1)
    end do
  end do
  !$acc end kernels
  if (h(3)%u(70) /= 207) stop 1

  ! One component has two names in each of these.
  !$acc kernels
  do m = 1, 1
    do i = 2, 70
      h(1)%u(i) = h(m)%u(i - 1) + 1
    end do
  end do
  do i = 2, 70
    one%u(i) = before(one, i) + 2
  end do
  !$acc end kernels
  if (h(1)%u(70) /= 69 .or. one%u(70) /= 138) stop 2
end program
