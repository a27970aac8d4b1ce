! In a procedure, declare holds until any return, and for a saved variable until the program ends.
! RUN: %check-run %s
program declare_in_procedures
  use openacc
  implicit none
  integer :: a(4), way

  a = 0
  do way = 1, 4
    call leave(a, 4, way)
    if (any(a /= way) .or. acc_is_present(a)) stop 1
  end do
  !$acc data copy(a)
  call tally(a)
  call tally(a)
  !$acc end data
  if (any(a /= 2)) stop 2
  do way = 1, 3
    if (scratch(way) /= way * way) stop 3
  end do
contains
  subroutine leave(x, n, way)
    integer :: n, x(n), way, work(n)
    !$acc declare copy(x) create(work)
    !$acc kernels present(x, work)
    work = x + 1
    x = work
    !$acc end kernels
    if (way == 1) return
    if (way == 2) go to 9
    if (way == 3) then
      return
    end if
9 end subroutine

  subroutine tally(x)
    integer :: x(:)
    integer, save :: calls(4) = 0
    !$acc declare present(x) copyin(calls)
    !$acc kernels
    calls = calls + 1
    x = calls
    !$acc end kernels
  end subroutine

  integer function scratch(n)
    integer :: n
    integer, allocatable :: work(:)
    !$acc declare create(work)
    allocate (work(n))
    !$acc kernels present(work)
    work = n
    scratch = sum(work)
    !$acc end kernels
  end function
end program
