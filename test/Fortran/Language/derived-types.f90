! Derived types as values: constructors, defaults, extension, and gfortran's layout.
! RUN: %check-run %s
module records
  implicit none
  type vector
    real(8) :: c(3) = 0
  end type
  type padded
    integer(1) :: flag = 7
    real(8) :: mass = 1
    character(len=3) :: name = 'ion'
    logical(2) :: alive = .true.
    complex :: phase = (0, 1)
    integer(1) :: last = 2
  end type
  type, extends(padded) :: particle
    integer(1) :: charge = -1
    type(vector) :: at, moves(0:1)
  end type
  type(vector), parameter :: axes(2) = [vector([1, 0, 0]), vector([0, 1, 0])]
contains
  pure function along(v, by) result(w)
    type(vector), intent(in) :: v
    integer, intent(in) :: by
    type(vector) :: w
    w%c(:2) = v%c(:2) * by
  end function

  subroutine renew(p)
    type(padded), intent(out) :: p
    p%mass = p%mass + 4
  end subroutine
end module

program derived_types
  use records
  implicit none
  type(particle) :: swarm(6), held
  integer :: i

  swarm%flag = 0
  swarm(6)%name = 'end'
  !$acc parallel loop
  do i = 1, 6
    swarm(i)%at = along(axes(mod(i, 2) + 1), i)
    swarm(i)%moves(1) = vector([real(8) :: i, 2 * i, 3 * i])
    swarm(i)%charge = int(i, 1) + swarm(i)%last
    if (i == 2) call renew(swarm(i)%padded)
  end do
  if (any(swarm%at%c(1) /= [0, 2, 0, 4, 0, 6]) .or. any(swarm%at%c(3) /= 0)) error stop 1
  if (any(swarm%moves(1)%c(3) /= [(3 * i, i = 1, 6)])) error stop 2
  if (any(swarm%charge /= [(i + 2, i = 1, 6)])) error stop 3
  if (any(swarm%flag /= [0, 7, 0, 0, 0, 0]) .or. swarm(2)%mass /= 5) error stop 4

  !$acc parallel loop private(held)
  do i = 1, 3
    held = swarm(i)
    swarm(i) = swarm(7 - i)
    swarm(7 - i) = held
  end do
  if (swarm(1)%name /= 'end' .or. swarm(5)%mass /= 5) error stop 5

  !$acc kernels
  swarm%mass = swarm%moves(1)%c(2) + swarm(6:1:-1)%mass
  swarm(2:)%at = swarm(:5)%at
  where (swarm%charge > 5) swarm%alive = .false.
  swarm(1)%moves%c(2) = 9
  held = particle(padded=swarm(1)%padded, at=axes(2), moves=axes)
  held%mass = sum(swarm%mass)
  !$acc end kernels
  if (any(swarm%mass /= [13, 15, 9, 7, 5, 3])) error stop 6
  if (any(swarm%at%c(1) /= [6, 6, 0, 4, 0, 2]) .or. count(swarm%alive) /= 3) error stop 7
  if (any(swarm(1)%moves%c(2) /= 9)) error stop 8
  if (held%mass /= 52 .or. held%charge /= -1 .or. held%moves(1)%c(2) /= 1) error stop 9
end program
