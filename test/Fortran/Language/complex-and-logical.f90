! Complex numbers, logicals of each kind, and single characters.
! RUN: %check-run %s
program complex_and_logical
  implicit none
  complex(8) :: got(20, 8), want(20, 8)
  complex :: wave(8)
  logical(1) :: small(8)
  logical(8) :: large(8)
  logical :: plain(8)
  character :: letters(8)
  integer :: i

  call apply(got, .true.)
  call apply(want, .false.)
  do i = 1, size(got, 1)
    if (.not. all(abs(got(i, :) - want(i, :)) <= 1d-5 * abs(want(i, :)))) error stop i
  end do

  wave = [(cmplx(i, -i), i = 1, 8)]
  !$acc kernels
  wave%re = wave%im * 2
  wave(2:3)%im = 0
  !$acc end kernels
  if (any(wave /= [(cmplx(-2 * i, merge(0, -i, i == 2 .or. i == 3)), i = 1, 8)])) error stop 21

  letters = ['a', 'B', 'c', 'D', 'e', 'F', 'g', 'H']
  !$acc parallel loop
  do i = 1, 8
    small(i) = mod(i, 2) == 0
    large(i) = small(i) .neqv. i > 4
    plain(i) = .not. large(i) .eqv. logical(small(i), 4)
    if (letters(i) >= 'a') letters(i) = achar(iachar(letters(i)) - 32)
    select case (letters(i))
    case ('A':'C', 'H')
      letters(i) = '-'
    end select
  end do
  if (any(small .neqv. [(mod(i, 2) == 0, i = 1, 8)])) error stop 22
  if (any(transfer(large, [0_8]) /= [0, 1, 0, 1, 1, 0, 1, 0])) error stop 23
  if (any(plain .neqv. [(i > 4, i = 1, 8)])) error stop 24
  if (transfer(letters, '12345678') /= '---DEFG-') error stop 25
contains
  subroutine apply(r, on_device)
    complex(8) :: r(20, 8), z
    complex(8), parameter :: unit = (0, 1)
    complex :: c
    integer :: i
    logical :: on_device
    !$acc parallel loop if(on_device)
    do i = 1, 8
      z = dcmplx(i - 4.5d0, 0.25d0 * i)
      c = cmplx(1, i)
      r(1:5, i) = [z * c, z / c, 2 / z, z / 2, -z + i]
      r(6:9, i) = [z**2, z**(i - 4), z**0.5d0, 2**z]
      r(10:13, i) = [exp(unit * z), sqrt(z), log(z), sin(z) + cos(z) + tanh(z)]
      r(14, i) = conjg(c) * abs(z) + cabs(c) + dconjg(z)
      r(15, i) = real(z) + aimag(c) + dimag(z) + dble(c) + int(z) + dreal(z)
      r(16, i) = cmplx(z) + cmplx(i) + cmplx(c, kind=8)
      r(17, i) = (z * 1d200) / (c * 1d200)
      r(18, i) = merge(z, unit, z /= c .and. c == cmplx(1, 3))
      z%im = c%re
      r(19, i) = z
      c = i
      r(20, i) = c + sum(r(1:3, i)) + product(r(1:2, i))
    end do
  end subroutine
end program
