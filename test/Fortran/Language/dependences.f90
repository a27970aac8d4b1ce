! Subscripts are compared one dimension at a time, and loops that depend on each other keep their
! order.
! RUN: %check-run %s
program dependences
  implicit none
  integer, parameter :: n = 9
  integer :: got(0:n + 1, n, n, 8), want(0:n + 1, n, n, 8), i

  got = reshape([(mod(i * 37, 23), i = 1, size(got))], shape(got))
  want = got
  call apply(got, [(mod(i, 3) + 1, i = 1, n)], 7, 7, .true.)
  call apply(want, [(mod(i, 3) + 1, i = 1, n)], 7, 7, .false.)
  do i = 1, 8
    if (any(got(:, :, :, i) /= want(:, :, :, i))) error stop i
  end do
contains
  subroutine apply(a, owner, new, old, on_device)
    integer :: a(0:, :, :, :), owner(n), new, old, i, j, k
    logical :: on_device
    !$acc kernels if(on_device)
    do k = 1, n
      do j = 1, n
        a(0, j, k, 1) = a(n, j, k, 1)
        a(n + 1, j, k, 1) = a(1, j, k, 1)
      end do
    end do
    do k = 1, n
      do j = 1, n
        do i = 1, n
          a(owner(i), j, k, 2) = a(owner(i), j, k, 2) + i
        end do
      end do
    end do
    do k = 2, n
      do j = 1, n - 1
        a(:, j, k, 3) = a(:, j + 1, k - 1, 3) + 1
      end do
    end do
    do k = 1, n
      do j = 1, n
        a(1, j, k, 4) = a(1, k, j, 4) + j
      end do
    end do
    do k = 1, n
      do j = 1, n
        do i = 1 + mod(j + k, 2), n, 2
          a(i, j, owner(k), 5) = a(i - 1, j, k, 5) + k
        end do
      end do
    end do
    do k = 1, 4
      do j = 1, 5
        a(1, j + k, 1, 6) = 2 * a(1, j + k, 1, 6) + j
      end do
    end do
    do k = 1, n
      do j = 2, n
        do i = 1, n
          a(i, j, k, new) = a(i - 1, j - 1, k, old) + 1
        end do
      end do
    end do
    do k = 1, n
      j = (k + 1) / 2
      a(:, 1, j, 8) = 2 * a(:, 1, j, 8) + k
    end do
    !$acc end kernels
  end subroutine
end program
