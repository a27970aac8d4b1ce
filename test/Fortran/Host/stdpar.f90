! -stdpar puts a 'do concurrent' with no directive on the device.
! RUN: %check-run %s -stdpar=gpu
! RUN: env GANGWAY_ACC_NOTIFY=1 %t.emulate 2>&1 | FileCheck %s
program stdpar
  implicit none
  real, allocatable :: a(:, :)
  real :: fixed(4)
  integer :: i, j, step

  allocate (a(4, 3))
  ! CHECK: launch CUDA kernel {{.*}} line=[[@LINE+1]]
  do concurrent (i = 1:4, j = 1:3)
    a(i, j) = i + 10 * j
  end do
  do step = 1, 2
    ! CHECK-COUNT-2: launch CUDA kernel {{.*}} line=[[@LINE+1]]
    odd: do concurrent (i = 1:4, mod(i, 2) == 1)
      do concurrent (j = 1:3)
        a(i, j) = a(i, j) + step
      end do
    end do odd
    a(1, 1) = a(1, 1) * 2
  end do
  if (a(1, 1) /= 52 .or. a(3, 2) /= 26 .or. a(4, 3) /= 34) stop 1
  step = 0
10 continue
  ! CHECK: launch CUDA kernel {{.*}} line=[[@LINE+1]]
  do concurrent (i = 1:4); fixed(i) = twice(a(i, 3)); end do; step = step + 1
  if (step < 2) go to 10
  if (any(fixed /= 2 * a(:, 3))) stop 2
contains
  pure real function twice(x)
    real, intent(in) :: x
    twice = 2 * x
  end function
end program
