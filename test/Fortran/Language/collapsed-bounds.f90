! The inner bounds of a collapsed nest may need loops of their own to work out.
! RUN: %check-run %s
program collapsed_bounds
  implicit none
  integer :: a(9, 3), sizes(2), level, i, j

  a = 0
  level = 3
  sizes = [2, 5]
  !$acc parallel loop collapse(2)
  do j = 1, 3
    do i = 1, 2**level
      a(i, j) = 1
    end do
  end do
  !$acc parallel loop collapse(2)
  do j = 1, 3
    do i = minval(sizes), maxval(sizes)
      a(i, j) = a(i, j) + 1
    end do
  end do
  if (any(a /= spread([1, 2, 2, 2, 2, 1, 1, 1, 0], 2, 3))) error stop 1
end program
