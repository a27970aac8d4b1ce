! A tridiagonal solve on every line of a 256^3 grid, along memory and across it.
module solves
  implicit none
  real(8), allocatable, dimension(:, :, :) :: b, d, c, x
contains
  subroutine solve_rows(n, b, d, c, x)
    integer, intent(in) :: n
    real(8), intent(in) :: b(n, n, n), d(n, n, n)
    real(8), intent(out) :: c(n, n, n), x(n, n, n)
    real(8) :: scale
    integer :: i, j, k
    !$acc parallel loop collapse(2) present(b, d, c, x)
    do k = 1, n
      do j = 1, n
        c(1, j, k) = 0.2d0/b(1, j, k)
        x(1, j, k) = d(1, j, k)/b(1, j, k)
        do i = 2, n
          scale = 1/(b(i, j, k) - 0.2d0*c(i - 1, j, k))
          c(i, j, k) = 0.2d0*scale
          x(i, j, k) = (d(i, j, k) - 0.2d0*x(i - 1, j, k))*scale
        end do
        do i = n - 1, 1, -1
          x(i, j, k) = x(i, j, k) - c(i, j, k)*x(i + 1, j, k)
        end do
      end do
    end do
  end subroutine

  subroutine solve_columns(n, b, d, c, x)
    integer, intent(in) :: n
    real(8), intent(in) :: b(n, n, n), d(n, n, n)
    real(8), intent(out) :: c(n, n, n), x(n, n, n)
    real(8) :: scale
    integer :: i, j, k
    !$acc parallel loop collapse(2) present(b, d, c, x)
    do k = 1, n
      do i = 1, n
        c(i, 1, k) = 0.2d0/b(i, 1, k)
        x(i, 1, k) = d(i, 1, k)/b(i, 1, k)
        do j = 2, n
          scale = 1/(b(i, j, k) - 0.2d0*c(i, j - 1, k))
          c(i, j, k) = 0.2d0*scale
          x(i, j, k) = (d(i, j, k) - 0.2d0*x(i, j - 1, k))*scale
        end do
        do j = n - 1, 1, -1
          x(i, j, k) = x(i, j, k) - c(i, j, k)*x(i, j + 1, k)
        end do
      end do
    end do
  end subroutine

  subroutine along_rows() bind(C)
    call solve_rows(size(x, 1), b, d, c, x)
  end subroutine

  subroutine along_columns() bind(C)
    call solve_columns(size(x, 1), b, d, c, x)
  end subroutine
end module

program lines
  use harness
  use solves
  implicit none
  integer, parameter :: n = 256
  allocate (b(n, n, n), d(n, n, n), c(n, n, n), x(n, n, n))
  call fill(b, size(b, kind=8), 1)
  call fill(d, size(d, kind=8), 2)
  call measure('row-solves', along_rows)
  call measure('column-solves', along_columns)
contains
  subroutine measure(name, step)
    character(*), intent(in) :: name
    procedure(along_rows) :: step
    real(8) :: us
    !$acc data copyin(b, d) create(c) copyout(x)
    us = time_us(step, 5)
    !$acc end data
    call report(name//c_null_char, us, checksum(x, size(x, kind=8)))
  end subroutine
end program
