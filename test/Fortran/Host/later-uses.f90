! A scalar that 'kernels' sets comes back to the host, whatever reads it next.
! RUN: %check-run %s -std=legacy
program later_uses
  implicit none
  integer :: a(4) = [1, 2, 3, 4], i, x, shifted
  integer :: in_function, in_block, in_allocate, in_output, in_internal, in_substring, in_test
  integer, allocatable :: list(:)
  character(6) :: text
  shifted(x) = x + in_function

  in_function = 0; in_block = 0; in_allocate = 0; in_output = 0
  in_internal = 0; in_substring = 0; in_test = 0
  do while (in_test < 4)
    !$acc kernels
    do i = 1, 4
      in_function = a(i); in_block = a(i); in_allocate = a(i); in_output = a(i)
      in_internal = a(i); in_substring = a(i); in_test = a(i)
    end do
    !$acc end kernels
  end do
  if (shifted(1) /= 5) stop 1
  block
    real :: own(in_block)
    if (size(own) /= 4) stop 2
  end block
  allocate (list(IN_ALLOCATE))
  if (size(list) /= 4) stop 3
  write (text, '(i1)') in_out&
    &put
  if (text /= '4' .or. len(text(:in_substring)) /= 4) stop 4
  call internal()
contains
  subroutine internal()
    real :: own(in_internal)
    if (size(own) /= 4) stop 5
  end subroutine
end program
