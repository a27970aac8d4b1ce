! A statement of a `forall` is done for all indices at once.
! RUN: %check-run %s
program for_all
  implicit none
  integer, parameter :: n = 14
  integer :: got(n, n, 3), want(n, n, 3), i, k

  got = reshape([(mod(i * 37, 23) - 8, i = 1, size(got))], shape(got))
  want = got
  call apply(got(:, :, 1), got(:, :, 2), got(:, :, 3), 3, .true.)
  call apply(want(:, :, 1), want(:, :, 2), want(:, :, 3), 3, .false.)
  do k = 1, 3
    if (any(got(:, :, k) /= want(:, :, k))) error stop k
  end do
contains
  subroutine apply(a, b, c, step, on_device)
    integer :: a(:, :), b(n, n), c(:, :), step, i, j
    logical :: on_device
    i = 5
    !$acc kernels if(on_device)
    forall (i = 1:n, j = 1:n) a(i, j) = a(j, i) + i
    forall (i = 2:n - 1, j = 2:n - 1) a(i, j) = a(i - 1, j) + a(i + 1, j) - a(i, j + 1)
    forall (i = 1:n, j = 1:n, a(i, j) /= 0) a(i, j) = 100 / a(i, j)
    forall (i = n:2:-step) a(i, 1) = a(i - 1, 1)
    forall (j = 1:n:2)
      b(:, j) = a(j, :)
      b(1, j) = b(n, n + 1 - j)
      where (a(:, j) > 0) b(:, j + 1) = j
    end forall
    forall (i = 1:n)
      forall (j = 1:i) c(i, j) = i - j
    end forall
    c(1, n) = i
    !$acc end kernels

    !$acc parallel loop if(on_device)
    do j = 1, n
      forall (i = 2:n) c(i, j) = c(i - 1, j) + c(i, j)
    end do
  end subroutine
end program
