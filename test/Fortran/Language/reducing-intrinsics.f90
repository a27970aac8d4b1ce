! The intrinsics that reduce an array give what the host gives, in `kernels` and in one thread.
! RUN: %check-run %s
program reducing_intrinsics
  implicit none
  integer, parameter :: n = 9, m = 5
  integer :: a(0:n - 1, m), i
  real(8) :: x(n, m), got(60), want(60)

  a = reshape([(mod(i * 37, 23) - 8, i = 1, n * m)], [n, m])
  x = a / 2d0
  call in_kernels(got, 0, .true.)
  call in_kernels(want, 0, .false.)
  if (any(got /= want)) error stop findloc(got /= want, .true., 1)
  call in_loop(got, .true.)
  call in_loop(want, .false.)
  if (any(got /= want)) error stop 100
contains
  subroutine in_kernels(r, none, on_device)
    real(8) :: r(:)
    integer :: none
    logical :: on_device
    r = 0
    !$acc kernels if(on_device)
    r(1) = sum(x * a)
    r(2) = product(x(1:4, 2), mask=x(1:4, 2) /= 0)
    r(3) = maxval(abs(x)) - minval(a, a > 0)
    r(4) = count(a > 2)
    r(5) = merge(1, 0, any(a == 14)) + merge(2, 0, all(x > -4)) + merge(4, 0, parity(a > 0))
    r(6) = iall(a(1:2, 1)) + iany(a(:, 2)) + iparity(a)
    r(7) = dot_product(x(:, 1), a(:, 2))
    r(8) = norm2([3d0, 4d0] * x(1, 1))
    r(9:13) = sum(x, 1)
    r(14:22) = maxval(a, dim=2, mask=a < 9)
    r(23:27) = count(a < 0, 1)
    r(28:29) = maxloc(a)
    r(30:31) = minloc(x, back=.true.)
    r(32) = maxloc(a(:, 3), 1, a(:, 3) < 5)
    r(33:34) = findloc(a, 6)
    r(35:36) = findloc(a, 99)
    r(37) = sum(maxval(a, 1))
    r(38) = maxval(x(:none, :))
    r(39) = minval(a(1:none, 1))
    r(40:41) = maxloc(x(:none, :))
    r(42) = product(x(:none, 1)) + sum(x, a > 99)
    r(43) = aimag(dot_product(cmplx(x(:, 1), x(:, 2), 8), cmplx(x(:, 3), 1, 8)))
    r(44) = sum(x, .false.)
    if (any(a > 13)) r(45) = 1
    !$acc end kernels
  end subroutine

  subroutine in_loop(r, on_device)
    real(8) :: r(12, m)
    integer :: j
    logical :: on_device
    r = 0
    !$acc parallel loop if(on_device)
    do j = 1, m
      r(1, j) = sum(x(:j, j)**2) + maxval(a(:, :j))
      r(2, j) = minloc(x(:, j), dim=1)
      r(3:4, j) = maxloc(a(j:, :))
      r(5:9, j) = sum(a(j:, :), dim=1)
      if (all(a(j, :) > -8) .or. count(a(:, j) > 0) > 6) r(10, j) = 1
    end do
  end subroutine
end program
