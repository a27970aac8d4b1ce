! The end of a construct writes to local variables, so the optimiser must know that their addresses
! are in use until then, also where it is the last statement of a procedure.
! RUN: %check-run %s -O2
! RUN: %fc -acc=host -O2 %s -o %t.host && %t.host
program last_statement
  implicit none
  real(8) :: got(50, 13)

  call fill(got, .true.)
  if (any(got(50, :) <= 0)) stop 1
  call fill(got, .false.)
  if (any(got(50, :) <= 0)) stop 2
  if (summed() /= 36) stop 3
contains
  subroutine fill(r, on_device)
    real(8) :: r(50, 13), x
    real :: s
    integer :: i, k
    logical :: on_device
    r = 0
    !$acc parallel loop if(on_device)
    do i = 1, 13
      x = i * 0.75d0
      s = i * 0.5
      do k = 1, 50
        r(k, i) = gamma(x + k) + erf(s) + bessel_j0(x)
      end do
    end do
  end subroutine

  integer function summed()
    integer :: a(8), i, before
    a = 0
    !$acc data copy(a)
    !$acc parallel loop
    do i = 1, 8
      a(i) = i
    end do
    before = a(1)
    !$acc end data
    summed = a(1) + sum(a(2:)) + 0 * before
    if (before > a(1)) summed = 0
  end function
end program
