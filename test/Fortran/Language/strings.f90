! Device code compares strings, and picks single characters from them.
! RUN: %check-run %s
program strings
  implicit none
  integer :: got(6, 2), want(6, 2), k

  call choose(got, 'upwind', 'xy', .true.)
  call choose(want, 'upwind', 'xy', .false.)
  do k = 1, 6
    if (any(got(k, :) /= want(k, :))) error stop k
  end do
contains
  subroutine choose(r, given, axes, on_device)
    integer :: r(6, 2), i
    character(6) :: given
    character(2) :: axes
    character(8) :: scheme
    logical :: on_device
    scheme = given
    r = 0
    !$acc parallel loop if(on_device)
    do i = 1, 2
      if (scheme == 'upwind') r(1, i) = 1
      if (trim(scheme) /= 'upwin') r(2, i) = 1
      if (scheme == given .and. scheme < 'weno' .and. .not. scheme > 'upwind!') r(3, i) = 1
      if (axes(i:i) == 'y') r(4, i) = 1
      r(5, i) = iachar(scheme(i + 1:i + 1))
      select case (scheme)
      case ('weno', 'up')
        r(6, i) = 1
      case ('upwind')
        r(6, i) = 2
      end select
    end do
  end subroutine
end program
