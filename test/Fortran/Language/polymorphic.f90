! Regions use the components of the declared type of a polymorphic object or array.
! RUN: %check-run %s
module solvers
  implicit none
  type :: base
    integer :: n = 0
    character(:), allocatable :: name
    procedure(), pointer, nopass :: hook => null()
    class(*), allocatable :: anything
    real, allocatable :: u(:, :)
  end type
  type, extends(base) :: solver
    real :: dt
    real, pointer, contiguous :: weights(:)
  contains
    procedure :: step
  end type
  type :: marker
    integer :: n
  end type
  type, extends(marker) :: tracer
    real :: age
  end type
contains
  subroutine step(this)
    class(solver), intent(inout) :: this
    integer :: i, j
    !$acc parallel loop collapse(2)
    do j = 1, this%n
      do i = 1, this%n
        this%u(i, j) = this%dt * i + this%weights(j)
      end do
    end do
    associate (u => this%u, n => this%n, half => this%dt / 2)
      !$acc kernels
      u(:n, 1) = u(:n, 1) + half
      !$acc end kernels
    end associate
  end subroutine

  ! The elements are as far apart as their dynamic type is long.
  subroutine number(all)
    class(marker) :: all(:)
    integer :: i
    !$acc parallel loop
    do i = 1, size(all)
      all(i)%n = i
    end do
  end subroutine
end module

program polymorphic
  use solvers
  implicit none
  class(base), allocatable :: one
  type(tracer) :: several(3)

  allocate (solver :: one)
  select type (one)
  type is (solver)
    one%n = 2
    one%dt = 3
    one%name = 'heat'
    allocate (one%u(2, 2), one%weights(2))
    one%weights = [1, 2]
    call one%step()
    !$acc kernels
    one%u = one%u + one%dt
    !$acc end kernels
  end select
  if (any(one%u /= reshape([8.5, 11.5, 8., 11.], [2, 2])) .or. one%name /= 'heat') error stop 1

  several%age = 7
  call number(several)
  if (any(several%n /= [1, 2, 3]) .or. any(several%age /= 7)) error stop 2
end program
