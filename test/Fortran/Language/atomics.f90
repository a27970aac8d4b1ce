! The forms of the atomic construct.
! RUN: %check-run %s
program atomics
  implicit none
  integer, parameter :: n = 70
  type cell
    real(8) :: charge = 0
    integer :: population = 0
  end type
  type(cell) :: grid(0:2)
  integer :: i, k, v(8), tickets(n), olds(n), mine
  integer(8) :: long
  real :: x(5)
  logical :: flags(4)

  v = [0, 0, -1, 0, 0, 5, 0, 0]
  x = [0., 1., 1024., 0., 0.]
  long = 0
  flags = [.true., .false., .true., .false.]
  !$acc parallel loop copy(long)
  do i = 1, n
    k = mod(i, 3)
    !$acc atomic
    grid(k)%charge = grid(k)%charge + 0.5 * i - 1
    !$acc atomic update
    grid(mod(i, 3))%population = 1 + grid(mod(i, 3))%population
    !$acc end atomic
    !$acc atomic
    long = long - i * 2_8**33
    !$acc atomic
    v(1) = max(i, v(1), 3)
    !$acc atomic
    v(2) = ior(v(2), 2**k)
    !$acc atomic
    v(3) = iand(not(i), v(3))
    !$acc atomic
    v(4) = ieor(v(4), i)
    !$acc atomic
    v(5) = v(5) + 1.75
    !$acc atomic
    v(6) = 9 - v(6)
    !$acc atomic
    x(1) = min(x(1), 3. - i)
    if (i <= 5) then
      !$acc atomic
      x(2) = x(2) * i * 2
      !$acc atomic
      x(3) = x(3) / 2
    end if
    !$acc atomic write
    x(4) = 7
    !$acc atomic
    flags(1) = flags(1) .and. i /= 9
    !$acc atomic
    flags(2) = i == 9 .or. flags(2)
    !$acc atomic
    flags(3) = flags(3) .eqv. i > 3
    !$acc atomic
    flags(4) = flags(4) .neqv. i > 3
    !$acc atomic capture
    v(7) = v(7) + 1
    mine = v(7)
    !$acc end atomic
    tickets(mine) = i
    !$acc atomic capture
    olds(i) = v(8)
    v(8) = i
    !$acc end atomic
    !$acc atomic read
    mine = v(7)
    if (mine < 1) error stop 1
  end do
  if (any(grid%population /= [23, 24, 23]) .or. sum(grid%charge) /= 1172.5) error stop 2
  if (long /= -2485 * 2_8**33) error stop 3
  if (any(v(:7) /= [n, 7, -128, 71, n, 5, n])) error stop 4
  if (any(x(:4) /= [-67, 3840, 32, 7])) error stop 5
  if (any(flags .neqv. [.false., .true., .false., .true.])) error stop 6
  if (sum(tickets) /= 2485 .or. sum(olds) + v(8) /= 2485) error stop 7
end program
