! The lanes of a gang share the array statements and the automatic arrays of a vector routine.
! RUN: %check-run %s
module sweeps
  implicit none
contains
  subroutine sweep(a, n, total)
    !$acc routine vector
    integer :: n, a(n), work(n), total, triple(3), i
    work = 2 * a
    a = work(n:1:-1)
    a(2:) = a(:n - 1)
    total = 0
    !$acc loop vector reduction(+:total) private(triple)
    do i = 1, n
      triple = a(i)
      total = total + sum(triple)
    end do
    total = total + maxval(a)
  end subroutine

  integer function dot(a, b)
    !$acc routine vector
    integer, intent(in) :: a(:), b(:)
    integer :: i
    dot = 0
    !$acc loop reduction(+:dot)
    do i = 1, size(a)
      dot = dot + a(i) * b(i)
    end do
  end function
end module

program vector_routines
  use sweeps
  implicit none
  integer :: got(50, 40), want(50, 40), totals(4), wanted_totals(4), i

  got = reshape([(mod(i, 13), i = 1, size(got))], shape(got))
  want = got
  call apply(got, totals, .true.)
  call apply(want, wanted_totals, .false.)
  if (any(got /= want)) error stop 1
  if (any(totals /= wanted_totals)) error stop 2
contains
  subroutine apply(a, totals, on_device)
    integer :: a(:, :), totals(4), j
    logical :: on_device
    !$acc parallel loop gang if(on_device)
    do j = 1, 4
      call sweep(a(:, j), 50, totals(j))
    end do
    !$acc parallel loop gang if(on_device)
    do j = 1, 4
      ! A row has gaps, so the routine gets a copy.
      call sweep(a(j, :), 40, a(j + 4, 1))
      totals(j) = totals(j) + dot(a(j, :), a(j + 10, :) + 1)
    end do
  end subroutine
end program
