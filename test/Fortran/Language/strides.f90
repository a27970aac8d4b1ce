! Sections with gaps, or that run backwards, reach regions through dummy arguments and pointers.
! RUN: %check-run %s
program strides
  implicit none
  type particle
    real :: x, v
    integer :: id
  end type
  real, target :: a(8, 6, 3), want(8, 6, 3)
  real, pointer :: p(:, :), line(:)
  type(particle), target :: swarm(7)
  integer :: i

  a = reshape([(i, i = 1, size(a))], shape(a))
  want = a
  call both(a(2:7, 2:5, 1), want(2:7, 2:5, 1), 1)
  call both(a(1:8:3, :, 2), want(1:8:3, :, 2), 2)
  call both(a(8:1:-1, 6:1:-2, 3), want(8:1:-1, 6:1:-2, 3), 3)
  call both(a(4, :, :), want(4, :, :), 4)
  call both(a(:, 3, :), want(:, 3, :), 5)
  call both(a(:, 5:2:-1, 2), want(:, 5:2:-1, 2), 6)
  call both(a(3:2, :, 1), want(3:2, :, 1), 7)
  call both(a(3:3, 2:2, 1), want(3:3, 2:2, 1), 8)
  !$acc data copy(a)
  call mark(a(2:6:2, 2, :), .true.)
  call mark(a(7:2:-1, :, 3), .true.)
  !$acc end data
  call mark(want(2:6:2, 2, :), .false.)
  call mark(want(7:2:-1, :, 3), .false.)
  if (any(a /= want)) error stop 9

  p(0:, -1:) => a(2:8:2, 5, :)
  !$acc kernels
  p(1:, 0) = p(:2, 1) + lbound(p, 2)
  !$acc end kernels
  want(4:8:2, 5, 2) = want(2:6:2, 5, 3) - 1
  if (any(a /= want)) error stop 10

  swarm = [(particle(i, -i, i), i = 1, 7)]
  line => swarm(2:)%v
  !$acc parallel loop
  do i = 1, size(line)
    line(i) = 10 * i
  end do
  if (any(swarm%v /= [-1, 10, 20, 30, 40, 50, 60]) .or. any(swarm%x /= swarm%id)) error stop 11
contains
  subroutine mark(b, on_device)
    real :: b(:, :)
    logical :: on_device
    integer :: i, j
    !$acc parallel loop collapse(2) if(on_device)
    do j = 1, size(b, 2)
      do i = 1, size(b, 1)
        b(i, j) = 2 * b(i, j) + i + 10 * j
      end do
    end do
  end subroutine

  subroutine both(mine, theirs, code)
    real :: mine(:, :), theirs(:, :)
    integer :: code
    call mark(mine, .true.)
    call mark(theirs, .false.)
    if (any(a /= want)) error stop code
  end subroutine
end program
