! In `parallel`, an array statement is done once, however many gangs a loop beside it has.
! RUN: %check-run %s
program parallel_array_statements
  implicit none
  integer :: a(3000), b(3000), i

  a = 1
  b = 1
  !$acc parallel
  a = a + 1
  !$acc loop
  do i = 1, size(b)
    b(i) = b(i) + 2
  end do
  !$acc end parallel
  if (any(a /= 2) .or. any(b /= 3)) error stop 1

  !$acc parallel
  a = a + 1
  b = b + a
  where (b > 0) a = a + 1
  !$acc end parallel
  if (any(a /= 4) .or. any(b /= 6)) error stop 2
end program
