! In managed memory, whatever is allocated needs no clause, however it came to be allocated.
! RUN: %check-run %s -gpu=mem:managed
module lists
  implicit none
  type node
    real, allocatable :: v(:)
    type(node), pointer :: next => null()
  end type
  real, allocatable :: table(:)
  !$acc declare create(table)
contains
  real function total(first)
    !$acc routine seq
    type(node), pointer :: first, each
    total = 0
    each => first
    do while (associated(each))
      total = total + sum(each%v) * table(2)
      each => each%next
    end do
  end function
end module

program managed
  use lists
  implicit none
  type(node), pointer :: first
  real, allocatable :: a(:), b(:)
  integer :: i

  allocate (first, table(2))
  allocate (first%next)
  table(:) = [0, 2]
  first%v = [1, 2]
  first%next%v = [first%v, 3.0]
  a = [0, 0]
  a = [a, a]
  call move_alloc(a, b)
  !$acc parallel loop present(b)
  do i = 1, size(b)
    b(i) = i * total(first)
  end do
  if (any(b /= [18, 36, 54, 72])) stop 1

  a = b(3:)
  !$acc kernels default(present)
  a = -a
  !$acc end kernels
  if (any(a /= [-54, -72])) stop 2
  deallocate (first%next)
  deallocate (first, a, b, table)
end program
