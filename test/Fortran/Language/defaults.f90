! A type's default values hold in saved variables, module variables and function results too.
! RUN: %check-run %s
module settings
  implicit none
  type setting
    integer :: order = 5
    real :: x
  end type
  type(setting) :: global
  !$acc declare create(global)
contains
  integer function from_storage()
    !$acc routine seq
    type(setting), save :: kept
    type(setting) :: fresh(2)
    from_storage = 100 * global%order + 10 * kept%order + fresh(2)%order
  end function

  function pair()
    !$acc routine seq
    type(setting) :: pair(2)
    pair%x = 1
  end function
end module

program defaults
  use settings
  implicit none
  type(setting) :: results(3)
  integer :: digits

  results%order = 0
  !$acc serial copyout(digits)
  digits = from_storage()
  results(:2) = pair()
  results(3) = single()
  !$acc end serial
  if (digits /= 555) error stop 1
  if (any(results%order /= 5)) error stop 2
contains
  type(setting) function single()
    single%x = 1
  end function
end program
