! Each mask of a `where` is worked out once, and guards what its assignments compute.
! RUN: %check-run %s
program masks
  implicit none
  integer, parameter :: n = 12
  integer :: got(n, n, 4), want(n, n, 4), i, k

  got = reshape([(mod(i * 37, 23) - 8, i = 1, size(got))], shape(got))
  want = got
  call apply(got(:, :, 1), got(:, :, 2), got(:, :, 3), got(:, :, 4), .true.)
  call apply(want(:, :, 1), want(:, :, 2), want(:, :, 3), want(:, :, 4), .false.)
  do k = 1, 4
    if (any(got(:, :, k) /= want(:, :, k))) error stop k
  end do
contains
  subroutine apply(a, b, c, d, on_device)
    integer :: a(:, :), b(n, n), c(:, :), d(0:, :), j
    logical :: on_device
    !$acc kernels if(on_device)
    where (a /= 0) b = 100 / a
    where (a > 5)
      a = -a
      b = b + a
    elsewhere (a < 0)
      where (b > 0)
        a = 1
      elsewhere
        b = 2
      end where
    elsewhere
      a = maxval(b(:, 1))
    end where
    ! These read other elements than they store to.
    outer: where (c(2:, :) > c(:n - 1, :))
      c(2:, :) = c(:n - 1, :)
      c(:n - 1, :) = c(2:, :) + 1
    elsewhere (c(:n - 1, :) > 3) outer
      where (c(2:, :) < 0) c(2:, :) = sum(c)
    elsewhere outer
      c(2:, :) = c(n:2:-1, :)
    end where outer
    where (c > c(1, 1)) c = c - c(2, 2)
    !$acc end kernels

    !$acc parallel loop if(on_device)
    do j = 1, n
      where (d(:, j) < 0) d(:, j) = j
      where (d(1:, j) > d(:n - 2, j))
        d(1:, j) = d(:n - 2, j)
      elsewhere
        d(1:, j) = d(1:, j) + minval(d(:, j))
      end where
    end do
  end subroutine
end program
