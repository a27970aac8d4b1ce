! Internal procedures and statement functions see the variables of their host, private ones too.
! RUN: %check-run %s
program internal_procedures
  implicit none
  integer :: got(6, 10), want(6, 10), k
  external :: apply

  call apply(got, 10, .true.)
  call apply(want, 10, .false.)
  do k = 1, 6
    if (any(got(k, :) /= want(k, :))) error stop k
  end do
end program

subroutine apply(r, n, on_device)
  implicit none
  integer :: n, r(6, n), i, j, offset, table(n), scratch(3), square, blend, cut
  logical :: on_device
  real :: x
  square(i) = i * i
  blend(i, j) = square(j) - square(i + offset) + table(j)
  cut(x) = x / 2

  table = [(3 * i, i = 1, n)]
  offset = 2
  r = 0
  !$acc parallel loop private(scratch) if(on_device)
  do i = 1, n
    r(1, i) = blend(n + 1 - i, i) + cut(i + 0.5)
    call gather(i)
    r(2, i) = sum(scratch) + first_above(i) * first_above(2 * i)
    r(3:4, i) = pair(i, 2)
    j = 5
    call bump(r(j, i), j)
    call bump(r(j, i), j, by=sum(pair(1, i)))
  end do
contains
  subroutine gather(at)
    integer, intent(in) :: at
    integer :: k
    do k = 1, 3
      scratch(k) = table(min(at + k, n)) + first_above(k)
    end do
  end subroutine

  integer function first_above(limit) result(k)
    integer, intent(in) :: limit
    do k = 1, n
      if (table(k) > limit) return
    end do
    k = -1
  end function

  function pair(first, length)
    integer, intent(in) :: first, length
    integer :: pair(length), k
    do 10 k = 1, length
      pair(k) = first + k
10  continue
  end function

  subroutine bump(element, place, by)
    integer :: element, place
    integer, optional :: by
    place = place + 1
    element = element + place
    if (present(by)) element = element + by
  end subroutine
end subroutine
