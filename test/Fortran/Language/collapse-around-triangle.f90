! A loop that a collapse clause covers has no directive of its own. Here it alone gets the lanes.
! RUN: %check-run %s
module sizes
  integer :: n = 5, m = 3
end module

program collapse_around_triangle
  use sizes
  implicit none
  integer, target :: store(2, 5, 5, 3, 5)
  integer :: i, j, k, l

  store = 0
  associate (a => store(2, :, :, 3:1:-1, :))
    !$acc parallel loop gang worker collapse(2)
    do l = 1, n
      do k = m, 1, -1
        !$acc loop vector collapse(2)
        do j = 1, n, 2
          do i = l, n
            a(i, j, m + 1 - k, l) = j
          end do
        end do
      end do
    end do
  end associate
  if (sum(store) /= 3 * 15 * (1 + 3 + 5)) error stop
end program
