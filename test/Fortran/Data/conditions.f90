! A directive whose condition fails does not evaluate its other clauses.
! RUN: %check-run %s
program conditions
  use openacc
  implicit none
  type part
    integer :: n = 2, queue = 1
    real :: v(4) = 1
  end type
  type(part), pointer :: p => null()
  real :: a(4)

  a = 0
  call upload()
  allocate (p)
  call upload(a, 3)
  !$acc wait
  if (.not. acc_is_present(a(:3)) .or. acc_is_present(a(4:))) stop 1
  if (.not. acc_is_present(p%v(:2)) .or. acc_is_present(p%v(3:))) stop 2
contains
  subroutine upload(x, n)
    real, optional :: x(:)
    integer, optional :: n
    !$acc enter data copyin(x(1:n)) if(present(n))
    !$acc enter data copyin(p%v(1:p%n)) async(p%queue) if(associated(p))
  end subroutine
end program
