! Device code passes sections, elements and expressions to each kind of dummy array.
! RUN: %check-run %s
module columns
  implicit none
contains
  subroutine by_sequence(a, n)
    !$acc routine seq
    integer :: n, a(2, 0:*), k
    do k = 0, n - 1
      a(2, k) = a(1, k) + k
    end do
  end subroutine
  subroutine by_shape(a)
    !$acc routine seq
    integer :: a(-1:, :)
    a(ubound(a, 1), :) = a(-1, :) + size(a)
    call by_sequence(a(0, :), size(a, 2) / 2)
  end subroutine
  subroutine without_gaps(a)
    !$acc routine seq
    integer, contiguous :: a(:)
    a = a(size(a):1:-1)
  end subroutine
  pure function running(a) result(sums)
    !$acc routine seq
    integer, intent(in) :: a(:)
    integer :: sums(size(a)), work(0:size(a)), k
    work(0) = 0
    do k = 1, size(a)
      work(k) = work(k - 1) + a(k)
    end do
    sums = work(1:)
  end function
  recursive integer function folded(a) result(total)
    !$acc routine seq
    integer, intent(in) :: a(:)
    total = a(1)
    if (size(a) > 1) total = folded(a(1::2)) - 2 * folded(a(2::2))
  end function
  subroutine swap(a, b)
    !$acc routine seq
    integer :: a, b, held
    held = a
    a = b
    b = held
  end subroutine
end module

program array_arguments
  use columns
  implicit none
  integer :: got(4, 6, 7, 5), want(4, 6, 7, 5), i

  got = reshape([(mod(i * 37, 23) - 8, i = 1, size(got))], shape(got))
  want = got
  call apply(got, .true.)
  call apply(want, .false.)
  do i = 1, 7
    if (any(got(:, :, i, :) /= want(:, :, i, :))) error stop i
  end do
contains
  subroutine apply(a, on_device)
    integer :: a(:, :, :, :), j
    logical :: on_device
    !$acc parallel loop if(on_device)
    do j = 1, 5
      call by_sequence(a(:, 2:, 1, j), 9)
      call by_sequence(a(2, :, 2, j), 3)
      call by_shape(a(4:1:-1, 2:5, 3, j))
      call without_gaps(a(:, 1, 4, j))
      call without_gaps(a(3, :j, 4, j))
      a(1, :, 5, j) = running(running(a(1, :, 5, j)) + 1)
      a(1, 1, 6, j) = folded(a(2, :, 6, j)) + folded(a([4, 1, 2], 1, 6, j)) + folded([j, 2])
      call swap(a(1, j, 7, j), a(2, 1, 7, j))
    end do
  end subroutine
end program
