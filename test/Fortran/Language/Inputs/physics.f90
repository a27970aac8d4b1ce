! The routines and the data that routines-across-files.f90 uses.
module constants
  implicit none
  integer, parameter :: wp = selected_real_kind(12)
  real(wp), parameter :: weights(-1:1) = [0.25_wp, 0.5_wp, 0.25_wp]
  real(wp) :: gravity
  real(wp), allocatable :: levels(:)
  !$acc declare create(gravity, levels)
end module

module physics
  use constants
  implicit none
  private
  public :: potential, smooth
contains
  elemental real(wp) function potential(k)
    !$acc routine seq
    integer, intent(in) :: k
    potential = gravity * height(k)
  end function

  pure real(wp) function height(k)
    integer, intent(in) :: k
    height = levels(k) - levels(lbound(levels, 1))
  end function

  subroutine smooth(to, from)
    !$acc routine vector
    real(wp), intent(out) :: to(:)
    real(wp), intent(in) :: from(0:)
    integer :: k
    !$acc loop vector
    do k = 1, size(to)
      to(k) = sum(weights * from(k - 1:k + 1))
    end do
  end subroutine
end module

subroutine axpy(n, a, x, y)
  !$acc routine seq
  implicit double precision(a - h, o - z)
  dimension x(n), y(*)
  do i = 1, n
    y(i) = y(i) + a * x(i)
  end do
end subroutine

integer function clipped(i)
  !$acc routine seq
  integer, intent(in) :: i
  clipped = min(i, 2)
end function
