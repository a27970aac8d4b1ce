! A `do` loop counts its trips beforehand, whatever its step and the kind of its counter.
! RUN: %check-run %s
program loop_steps
  implicit none
  integer :: got(-20:20, 9), want(-20:20, 9), k, trial
  integer, parameter :: ranges(3, 6) = reshape([1, 20, 1, 20, -20, -3, -7, 18, 5, 3, 2, 1, &
                                                2, 3, -1, 4, 4, -9], [3, 6])

  do trial = 1, size(ranges, 2)
    call apply(got, ranges(1, trial), ranges(2, trial), ranges(3, trial), .true.)
    call apply(want, ranges(1, trial), ranges(2, trial), ranges(3, trial), .false.)
    do k = 1, size(got, 2)
      if (any(got(:, k) /= want(:, k))) error stop 10 * trial + k
    end do
  end do
contains
  subroutine apply(r, first, last, step, on_device)
    integer :: r(-20:20, 9), first, last, step, i, j, limit
    integer(8) :: long
    integer(1) :: byte
    logical :: on_device
    r = 0
    !$acc data copy(r) if(on_device)
    !$acc parallel loop if(on_device)
    do i = first, last, step
      r(i, 1) = i + 100
    end do
    !$acc kernels if(on_device)
    do i = last, first, -2
      r(i, 2) = i + 100
    end do
    do long = 5000000000_8 + first, 5000000000_8 + last, step
      r(long - 5000000000_8, 3) = 1
    end do
    !$acc end kernels
    !$acc parallel loop collapse(2) if(on_device)
    do j = 5, 4, -1
      do i = first, last, step
        r(i, j) = i * j
      end do
    end do
    !$acc parallel loop if(on_device)
    do byte = -20_1, 20_1, 7_1
      r(byte, 6) = byte
    end do
    !$acc parallel loop if(on_device)
    do i = -20, 20
      limit = i
      do j = 1, limit
        limit = limit - 1
        r(i, 7) = r(i, 7) + j
      end do
      do j = first, i, step
      end do
      r(i, 8) = j
      do j = j, j + 2
        r(i, 9) = r(i, 9) + j
      end do
    end do
    !$acc end data
  end subroutine
end program
