! A region may name data that does not exist, in statements that it does not reach.
! RUN: %check-run %s
program absent_data
  implicit none
  type level
    real, allocatable :: v(:)
  end type
  type hierarchy
    type(level), pointer :: coarse => null()
    type(level), allocatable :: levels(:)
  end type
  type(hierarchy) :: h
  real, allocatable :: unallocated(:, :), on_host(:)
  real :: a(4)

  a = 1
  call add(-1)
  allocate (h%levels(2))
  call add(-100000)
  if (any(a /= 1)) error stop 1
  h%levels(2)%v = [1, 2, 3, 4]
  allocate (h%coarse)
  h%coarse%v = [10, 20, 30, 40]
  call add(2, h%levels(2))
  if (any(a /= [13, 25, 37, 49])) error stop 2

  ! An inquiry needs no device copy.
  allocate (on_host(3))
  !$acc data copy(a)
  !$acc serial default(present)
  if (allocated(on_host)) a(1) = size(on_host)
  !$acc end serial
  !$acc end data
  if (a(1) /= 3) error stop 3
contains
  subroutine add(k, extra)
    integer :: k, i
    type(level), optional :: extra
    !$acc parallel loop
    do i = 1, 4
      if (associated(h%coarse)) a(i) = a(i) + h%coarse%v(i)
      if (k > 0) a(i) = a(i) + h%levels(k)%v(i)
      if (present(extra)) a(i) = a(i) + extra%v(i)
      if (allocated(unallocated)) a(i) = unallocated(i, 1)
    end do
  end subroutine
end program
