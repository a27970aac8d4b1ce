! Named constructs, `select case` and the jumps of old programs.
! RUN: %check-run %s -std=legacy
program control_flow
  implicit none
  integer :: got(8, 20), want(8, 20), k

  call apply(got, .true.)
  call apply(want, .false.)
  do k = 1, size(got, 1)
    if (any(got(k, :) /= want(k, :))) error stop k
  end do
contains
  subroutine apply(r, on_device)
    integer :: r(8, 20), i, j, k, left
    logical :: on_device
    r = 0
    !$acc parallel loop if(on_device)
    cells: do i = 1, 20
      rows: do j = 1, 6
        do k = 1, 6
          if (k > j) cycle rows
          if (j * k > i) exit rows
          if (k == 2) cycle
          r(1, i) = r(1, i) + k
        end do
      end do rows
      r(2, i) = 10 * j + k

      choice: select case (i)
      case (:2, 19:)
        r(3, i) = 1
      case default
        if (i == 9) exit choice
        r(3, i) = 2
      case (4, 6:8)
        r(3, i) = 3
      case (5)
        cycle cells
      end select choice

      left = i
      do while (left /= 1)
        left = merge(left / 2, 3 * left + 1, mod(left, 2) == 0)
        r(4, i) = r(4, i) + 1
      end do
      do
        left = left * 3
        if (left > i) exit
      end do
      search: block
        integer :: twice
        twice = 2 * left
        if (twice > 20) exit search
        left = twice
      end block search
      r(5, i) = left

10    left = left - 4
      if (left > 0) goto 10
      goto (20, 30, 40), mod(i, 5)
      left = left + 100
20    left = left + 10
30    left = left + 1
40    r(6, i) = left
      do 50 j = 1, 4
        do 50 k = 1, 4
          if (j == k) goto 50
          r(7, i) = r(7, i) + j * k + i
50    continue
      if (i - 10) 60, 70, 80
60    r(8, i) = -1
      goto 80
70    r(8, i) = 1
80  end do cells
  end subroutine
end program
