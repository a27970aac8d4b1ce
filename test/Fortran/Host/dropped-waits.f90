! The host sees every result when it next looks, however it leaves a stretch without waits.
! RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
! CHECK: Dropping waits between regions
program dropped_waits
  implicit none
  integer, parameter :: n = 16
  integer, allocatable, target :: one(:), other(:)
  integer, pointer :: old(:), new(:), spare(:)
  integer :: step, i, total, seen
  character(8) :: text

  allocate (one(n), other(n))
  one = 0
  old => one
  new => other
  seen = 0
  !$acc data copy(one, other)
  do step = 1, 100
    !$acc parallel loop
    do i = 1, n
      new(i) = old(n + 1 - i) + 1
    end do
    spare => old; old => new; new => spare
    if (mod(step, 20) == 0) write (text, '(i0)') step
    if (mod(step, 25) == 0) then
      !$acc update self(old(1:1))
      if (old(1) /= step) stop 1
      seen = seen + 1
      cycle
    else if (step == 77) then
      exit
    end if
    if (step > 90) go to 10
  end do
10 continue
  !$acc end data
  if (any(other /= 77) .or. seen /= 3 .or. text /= '60') stop 2

  !$acc enter data copyin(one)
  call grow_until(one, 80 * n, total)
  if (total /= 80 * n) stop 3
  ! Overlapping sections must not be fused as if they were one.
  call add(one(1:n - 1), 1)
  call add(one(2:n), 2)
  call add(one(::2), 4)
  !$acc exit data copyout(one)
  if (any(one([1, 2, 3, n]) /= [85, 83, 87, 82])) stop 4
contains
  subroutine add(x, value)
    integer :: x(:), value, k
    !$acc parallel loop present(x)
    do k = 1, size(x)
      x(k) = x(k) + value
    end do
  end subroutine

  subroutine grow_until(x, goal, total)
    integer :: x(:), goal, total
    do while (.true.)
      call add(x, 1)
      !$acc kernels
      total = sum(x)
      !$acc end kernels
      if (total >= goal) return
    end do
  end subroutine
end program
