! With -gpu=deepcopy, a clause on a variable takes its components along.
! RUN: %check-run %s -gpu=deepcopy
! RUN: %fc -acc=emulate -J %t.modules %s -o %t.shallow && not %t.shallow
program deep_copy
  implicit none
  type field
    real, allocatable :: values(:)
  end type
  type grid
    type(field) :: heat
    type(field), allocatable :: flux
    integer, pointer :: marks(:) => null()
  end type
  type(grid) :: g
  integer :: i

  allocate (g%heat%values(0:7), source=1.0)
  allocate (g%flux)
  allocate (g%flux%values(0:7), source=2.0)
  !$acc enter data copyin(g)
  !$acc parallel loop present(g%heat%values, g%flux%values)
  do i = 0, 7
    g%heat%values(i) = g%heat%values(i) + i * g%flux%values(i)
  end do
  !$acc update self(g)
  if (g%heat%values(7) /= 15) stop 1
  !$acc kernels
  g%flux%values = 5
  !$acc end kernels
  !$acc exit data copyout(g)
  if (any(g%flux%values /= 5) .or. lbound(g%flux%values, 1) /= 0 .or. associated(g%marks)) stop 2
end program
