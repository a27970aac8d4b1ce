! Names from `associate` and `block`, inside regions and around them, and names that CUDA reserves.
! RUN: %check-run %s
program associate_and_block
  implicit none
  type cell
    real :: c(0:2)
  end type
  type(cell) :: cells(3)
  real :: a(0:3, 3), r(3), x
  integer :: i, k, size(3), sum, float, this, threadidx

  a = 1
  cells = [(cell(i), i = 1, 3)]
  !$acc parallel loop
  do i = 1, 3
    k = 1
    ! Each name stands for what its selector was at this point.
    associate (element => a(k, i), c => cells(i)%c, column => a(:, i), next => k + 1, &
               doubled => 2 * a(:, i))
      k = 2
      element = 5
      column(1) = 3
      r(i) = c(0) + column(2) + next + doubled(2) + 100 * lbound(c, 1)
    end associate
  end do
  if (any(r /= [10, 11, 12]) .or. any(a(:, 2) /= [3, 5, 1, 1])) error stop 1

  associate (row => a(2, :), corner => a(0, 1), lasts => cells%c(2), backwards => r(3:1:-1))
    !$acc parallel loop
    do i = 1, 3
      row(i) = corner + lasts(i) * backwards(i)
    end do
  end associate
  if (any(a(2, :) /= [15, 25, 33]) .or. any(a(3, :) /= 1)) error stop 2

  x = 1; size = 10; sum = 20; float = 30; this = 40; threadidx = 50
  !$acc parallel loop
  do i = 1, 3
    r(i) = x + size(i) + sum + float + this + threadidx
    block
      integer :: x, n
      x = 5
      n = i
      block
        real :: x(n)
        n = 0
        x = 2
        r(i) = r(i) + product(x)
      end block
      r(i) = r(i) + x
    end block
  end do
  if (any(r /= [158, 160, 164])) error stop 3
end program
