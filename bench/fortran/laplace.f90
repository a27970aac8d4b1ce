! A Jacobi sweep over 8192x8192 cells with the largest change reduced.
module sweep
  implicit none
  real(8), allocatable :: from(:, :), to(:, :)
  real(8) :: change
contains
  real(8) function relax(n, next, a) result(error)
    integer, intent(in) :: n
    real(8), intent(inout) :: next(n, n)
    real(8), intent(in) :: a(n, n)
    integer :: i, j
    error = 0
    !$acc parallel loop reduction(max:error) present(a, next)
    do j = 2, n - 1
      !$acc loop reduction(max:error)
      do i = 2, n - 1
        next(i, j) = 0.25d0*(a(i + 1, j) + a(i - 1, j) + a(i, j - 1) + a(i, j + 1))
        error = max(error, abs(next(i, j) - a(i, j)))
      end do
    end do
  end function

  subroutine step() bind(C)
    change = relax(size(from, 1), to, from)
  end subroutine
end module

program laplace
  use harness
  use sweep
  implicit none
  integer, parameter :: n = 8192
  real(8) :: us
  allocate (from(n, n), to(n, n))
  call fill(from, size(from, kind=8), 1)
  call fill(to, size(to, kind=8), 2)
  !$acc data copyin(from) copy(to)
  us = time_us(step, 10)
  !$acc end data
  call report('laplace'//c_null_char, us, change*checksum(to, size(to, kind=8)))
end program
