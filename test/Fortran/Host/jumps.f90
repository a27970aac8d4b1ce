! A jump out of a data construct ends it, and a jump within it does not.
! RUN: %check-run %s
program jumps
  use openacc
  implicit none
  integer :: a(2), b(2), i, j

  a = 0
  b = 0
  outer: do i = 1, 4
    !$acc data copy(a)
    call bump(a)
    if (i == 1) cycle
    do j = 1, 3
      if (j == 1) cycle
      !$acc data copy(b)
      call bump(b)
      if (i == 2) cycle outer
      if (i == 3) exit
      exit outer
      !$acc end data
    end do
    if (.not. acc_is_present(a) .or. acc_is_present(b)) stop 1
    !$acc end data
  end do outer
  if (any(a /= 4) .or. any(b /= 3) .or. acc_is_present(a)) stop 2

  i = 0
  !$acc data copy(a)
10 i = i + 1; call bump(a); if (i < 3) go to 10
  if (a(1) /= 4) stop 3
  if (i == 3) &
    go to 20 ! This leaves.
  stop 4
  !$acc end data
20 if (any(a /= 7)) stop 5

  named: block
    !$acc data copy(a)
    call bump(a)
    if (i == 3) exit named
    !$acc end data
    stop 6
  end block named
  do 30 i = 1, 2
    !$acc data copy(a)
    call bump(a)
    if (i == 1) goto 30
    !$acc end data
30 continue
  if (any(a /= 10)) stop 7
  i = early(a)
  if (i /= 1 .or. any(a /= 11)) stop 8
contains
  subroutine bump(x)
    integer :: x(2)
    !$acc kernels present(x)
    x = x + 1
    !$acc end kernels
  end subroutine

  integer function early(x)
    integer :: x(2)
    early = 1
    !$acc data copy(x)
    call bump(x)
    !$acc host_data use_device(x)
    if (size(x) == 2) return
    !$acc end host_data
    !$acc end data
    early = 2
  end function
end program
