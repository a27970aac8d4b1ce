! Declared variables and a routine, which other files use on the device.
module state
  implicit none
  private
  public :: weights, weighted, set_scale
  real, allocatable :: weights(:)
  real :: scale
  !$acc declare create(weights, scale)
contains
  real function weighted(i)
    !$acc routine seq
    integer, intent(in) :: i
    weighted = scale * weights(i)
  end function

  subroutine set_scale(value)
    real, intent(in) :: value
    scale = value
    !$acc update device(scale)
  end subroutine
end module
