! An array assignment reads all of its right side before it stores anything.
! RUN: %check-run %s
program overlap
  implicit none
  integer, parameter :: n = 40
  integer :: got(n, n, 3), want(n, n, 3)

  call in_kernels(got(:, :, 1), n, .true.)
  call in_kernels(want(:, :, 1), n, .false.)
  if (any(got(:, :, 1) /= want(:, :, 1))) error stop 1
  call in_loop(got(:, :, 2), .true.)
  call in_loop(want(:, :, 2), .false.)
  if (any(got(:, :, 2) /= want(:, :, 2))) error stop 2
  call by_other_names(got(:, :, 3), .true.)
  call by_other_names(want(:, :, 3), .false.)
  if (any(got(:, :, 3) /= want(:, :, 3))) error stop 3
contains
  subroutine fill(a)
    integer :: a(n * n), i
    a = [(mod(i * 37, 101), i = 1, n * n)]
  end subroutine

  subroutine in_kernels(a, m, on_device)
    integer :: m, a(m, m), order(m), i, k
    logical :: on_device
    call fill(a)
    order = [(mod(7 * i, m) + 1, i = 1, m)]
    k = 3
    !$acc kernels if(on_device)
    a(2:, :) = a(:m - 1, :) + 1
    a(:, 2:m - 1) = a(:, :m - 2) - a(:, 3:)
    a(:, 1) = a(m:1:-1, 1)
    a(k, :) = a(:, k + 2)
    a = transpose(a) + a(2, 2)
    a(:, 4) = a(order, 4)
    a(order, 5) = a(:, 5)
    a(:, 6) = a(:, 6) - sum(a(:, 6)) / m
    a = cshift(a, 1, 2) - eoshift(a, -2)
    a(1:m:2, 7) = a(1:m / 2, 7)
    order = order(order)
    a(:, 8) = order
    !$acc end kernels
  end subroutine

  subroutine in_loop(a, on_device)
    integer :: a(:, :), j
    logical :: on_device
    call fill(a)
    !$acc parallel loop if(on_device)
    do j = 1, n
      a(2:, j) = a(:n - 1, j)
      a(:j, j) = a(j:1:-1, j) * 2
      a(:, j) = a(:, j) - a(3, j)
      a(1:3, j) = [a(3, j), a(1:2, j)]
    end do
  end subroutine

  subroutine by_other_names(a, on_device)
    integer, target :: a(n, n)
    integer, pointer :: p(:), q(:)
    logical :: on_device
    call fill(a)
    p => a(2:, 1)
    q => a(:n - 1, 1)
    !$acc kernels if(on_device) copy(a)
    p = q
    a(n - 1:1:-1, 1) = p + q
    !$acc end kernels
    ! gfortran misses this overlap, so the host works the answer out in another way.
    if (.not. on_device) a(2:, 2) = a(:n - 1, 2)
    if (.not. on_device) return
    !$acc kernels
    associate (low => a(:n - 1, 2), high => a(2:, 2))
      high = low
    end associate
    !$acc end kernels
  end subroutine
end program
