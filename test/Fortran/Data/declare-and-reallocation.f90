! The device's copy of a declared variable follows an assignment that allocates, and move_alloc.
! RUN: %check-run %s
module state
  implicit none
  real, allocatable :: a(:), b(:)
  !$acc declare create(a, b)
contains
  real function difference()
    !$acc routine seq
    difference = sum(a) - sum(b)
  end function

  subroutine expect(wanted, code)
    real, intent(in) :: wanted
    integer, intent(in) :: code
    real :: got
    !$acc serial copyout(got)
    got = difference()
    !$acc end serial
    if (got /= wanted) stop code
  end subroutine
end module

program declare_and_reallocation
  use state
  implicit none
  real, allocatable :: spare(:)
  integer :: n

  b = [1, 2]
  do n = 1, 40, 3
    if (n > 0) a = spread(2.0, 1, n)
    call expect(2.0 * n - 3, 1)
  end do

  ! An assignment of the same shape leaves the device's values alone.
  a = 2 * a
  call expect(77.0, 2)

  ! The device's values move with the storage.
  call move_alloc(a, spare)
  call move_alloc(b, a)
  call move_alloc(to=b, from=spare)
  call expect(-77.0, 3)

  spare = [7, 8, 9]
  call move_alloc(spare, a)
  call expect(-56.0, 4)
  deallocate (a, b)
end program
