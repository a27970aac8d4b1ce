! A convergence test on 128x128 cells: two sums that the host needs after every call.
module convergence
  implicit none
  integer, parameter :: w = 130
  real(8) :: coefficients(w, w, 6), temperature(w, w), ratio
contains
  real(8) function residual_of(c, t)
    real(8), intent(in) :: c(w, w, 6), t(w, w)
    real(8) :: error, scale, centre, around
    integer :: i, j
    error = 0
    scale = 0
    !$acc kernels loop present(c, t) reduction(+:error, scale)
    do j = 2, w - 1
      do i = 2, w - 1
        centre = c(i, j, 1)*t(i, j)
        around = c(i, j, 2)*t(i - 1, j) + c(i, j, 3)*t(i + 1, j) &
               + c(i, j, 4)*t(i, j - 1) + c(i, j, 5)*t(i, j + 1)
        error = error + abs(centre - around - c(i, j, 6))
        scale = scale + abs(centre)
      end do
    end do
    residual_of = error/scale
  end function

  subroutine step() bind(C)
    ratio = residual_of(coefficients, temperature)
  end subroutine
end module

program residual
  use harness
  use convergence
  implicit none
  real(8) :: us
  call fill(coefficients, size(coefficients, kind=8), 1)
  call fill(temperature, size(temperature, kind=8), 2)
  !$acc data copyin(coefficients, temperature)
  us = time_us(step, 1500)
  !$acc end data
  call report('residual'//c_null_char, us, ratio)
end program
