! Viscous fluxes on a block of 599x255x59 cells: 30 fields read, 12 scratch fields created on every
! call. As in a solver of many blocks, the last subscript names the block, and arrays hold its size.
module fluxes
  implicit none
  real(8), parameter :: gas = 0.35d0, reynolds = 1600, sutherland = 0.4d0, conduction = 4.9d0
  integer, parameter :: blocks = 1
  integer :: ni(blocks) = 599, nj(blocks) = 255, nk(blocks) = 59
  real(8), allocatable, dimension(:, :, :, :, :) :: metrics, gradients, primitives, residual
contains
  subroutine viscous(b, mi, mj, mk, m, g, q, r)
    integer, intent(in) :: b, mi, mj, mk
    real(8), intent(in) :: m(mi, mj, mk, 10, blocks), g(mi, mj, mk, 15, blocks), q(mi, mj, mk, 5, blocks)
    real(8), intent(inout) :: r(mi, mj, mk, 4, blocks)
    real(8) :: f(mi, mj, mk, 12)
    real(8) :: rho, p, t, mu, bulk, xx, xy, yy, yz, zz, zx, bx, by, bz
    integer :: i, j, k, e, s
    !$acc data create(f) present(m, g, q, r, ni, nj, nk)
    !$acc parallel loop gang collapse(2)
    do k = 1, nk(b)
      do j = 1, nj(b)
        !$acc loop vector
        do i = 1, ni(b)
          rho = q(i, j, k, 1, b)
          p = q(i, j, k, 5, b)
          t = gas*p/rho
          mu = t*sqrt(t)*(1 + sutherland)/(t + sutherland)/reynolds
          bulk = -2d0/3*(d(2, 1) + d(3, 2) + d(4, 3))
          xx = mu*(2*d(2, 1) + bulk)
          yy = mu*(2*d(3, 2) + bulk)
          zz = mu*(2*d(4, 3) + bulk)
          xy = mu*(d(2, 2) + d(3, 1))
          yz = mu*(d(3, 3) + d(4, 2))
          zx = mu*(d(4, 1) + d(2, 3))
          bx = work(xx, xy, zx, 1)
          by = work(xy, yy, yz, 2)
          bz = work(zx, yz, zz, 3)
          !$acc loop seq
          do s = 0, 2
            f(i, j, k, 4*s + 1) = projected(xx, xy, zx)
            f(i, j, k, 4*s + 2) = projected(xy, yy, yz)
            f(i, j, k, 4*s + 3) = projected(zx, yz, zz)
            f(i, j, k, 4*s + 4) = projected(bx, by, bz)
          end do
        end do
      end do
    end do
    !$acc parallel loop collapse(4)
    do e = 1, 4
      do k = 2, nk(b) - 1
        do j = 2, nj(b) - 1
          do i = 2, ni(b) - 1
            r(i, j, k, e, b) = f(i + 1, j, k, e) - f(i - 1, j, k, e) + f(i, j + 1, k, 4 + e) &
                             - f(i, j - 1, k, 4 + e) + f(i, j, k + 1, 8 + e) - f(i, j, k - 1, 8 + e)
          end do
        end do
      end do
    end do
    !$acc end data
  contains
    real(8) function d(v, x)
      !$acc routine seq
      integer, intent(in) :: v, x
      d = m(i, j, k, x, b)*g(i, j, k, v, b) + m(i, j, k, 3 + x, b)*g(i, j, k, 5 + v, b) &
        + m(i, j, k, 6 + x, b)*g(i, j, k, 10 + v, b)
    end function

    real(8) function work(first, second, third, x)
      !$acc routine seq
      real(8), intent(in) :: first, second, third
      integer, intent(in) :: x
      work = first*q(i, j, k, 2, b) + second*q(i, j, k, 3, b) + third*q(i, j, k, 4, b) &
           + mu*conduction*(d(5, x) - p/rho*d(1, x))/rho
    end function

    real(8) function projected(first, second, third)
      !$acc routine seq
      real(8), intent(in) :: first, second, third
      projected = (m(i, j, k, 3*s + 1, b)*first + m(i, j, k, 3*s + 2, b)*second &
                 + m(i, j, k, 3*s + 3, b)*third)/m(i, j, k, 10, b)
    end function
  end subroutine

  subroutine step() bind(C)
    integer :: b
    do b = 1, blocks
      call viscous(b, maxval(ni), maxval(nj), maxval(nk), metrics, gradients, primitives, residual)
    end do
  end subroutine
end module

program main
  use harness
  use fluxes
  implicit none
  real(8) :: us
  associate (mi => maxval(ni), mj => maxval(nj), mk => maxval(nk))
    allocate (metrics(mi, mj, mk, 10, blocks), gradients(mi, mj, mk, 15, blocks))
    allocate (primitives(mi, mj, mk, 5, blocks), residual(mi, mj, mk, 4, blocks))
  end associate
  call fill(metrics, size(metrics, kind=8), 1)
  call fill(gradients, size(gradients, kind=8), 2)
  call fill(primitives, size(primitives, kind=8), 3)
  residual = 0
  !$acc data copyin(metrics, gradients, primitives, ni, nj, nk) copy(residual)
  us = time_us(step, 5)
  !$acc end data
  call report('viscous'//c_null_char, us, checksum(residual, size(residual, kind=8)))
end program
