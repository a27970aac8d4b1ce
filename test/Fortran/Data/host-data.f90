! Within host_data a name stands for the device's copy, with the host's bounds.
! RUN: %check-run %s
subroutine set(x, n, value)
  integer :: n
  real :: x(n), value
  !$acc kernels deviceptr(x)
  x = value
  !$acc end kernels
end subroutine

program host_data
  use iso_c_binding
  use openacc
  implicit none
  type holder
    real, allocatable :: v(:)
  end type
  real, target :: a(0:3, 2), absent(2), scalar
  real, allocatable :: b(:)
  type(holder) :: h
  type(c_ptr) :: address

  allocate (b(-1:1), h%v(3))
  a = 0; b = 0; h%v = 0; scalar = 0
  !$acc data copy(a, b, h%v, scalar)
  !$acc host_data use_device(a, b, h%v)
  address = c_loc(a)
  if (lbound(b, 1) /= -1 .or. size(a) /= 8) stop 1
  call set(a(2, 1), 3, 1.0)
  call set(a(:, 2), 1, 2.0)
  call set(b(0:), 2, 3.0)
  call set(h%v, 3, 4.0)
  !$acc end host_data
  if (transfer(address, 0_8) /= transfer(acc_deviceptr(a), 0_8)) stop 2
  if (any(a /= 0) .or. any(b /= 0) .or. any(h%v /= 0)) stop 3

  !$acc host_data use_device(scalar, absent) if_present
  address = c_loc(absent)
  !$acc end host_data
  if (.not. c_associated(address, c_loc(absent))) stop 5
  !$acc host_data use_device(a) if(size(b) == 0)
  address = c_loc(a)
  !$acc end host_data
  if (.not. c_associated(address, c_loc(a))) stop 6
  call pass_on(b)
  call pass_on(b, a(3, 2))
  !$acc end data
  if (any(a(:, 1) /= [0, 0, 1, 1]) .or. any(a(:, 2) /= [2, 0, 0, 6])) stop 7
  if (any(b /= [5, 3, 3]) .or. any(h%v /= 4)) stop 8
contains
  subroutine pass_on(x, y)
    real :: x(:)
    real, optional :: y(*)
    !$acc host_data use_device(x, y)
    call set(x, 1, 5.0)
    if (present(y)) call set(y, 1, 6.0)
    !$acc end host_data
  end subroutine
end program
