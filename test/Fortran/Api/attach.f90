! acc_attach gives the device's copy of a component the address and the bounds of its array.
! RUN: %check-run %s
program attach
  use iso_c_binding
  use openacc
  implicit none
  type point
    real :: x, y
  end type
  type mesh
    real(8), pointer :: field(:, :) => null()
    type(point), allocatable :: points(:)
  end type
  ! A mesh as words: gfortran's descriptors of rank 2 and rank 1 have 11 and 8 of them.
  integer(8) :: words(19)
  type(mesh), target :: m

  call acc_copyin(m)
  allocate (m%field(-1:2, 5), m%points(3:9))
  call acc_create(m%field)
  call acc_create(m%points)
  call acc_attach(m%field)
  call acc_attach(m%field)
  call acc_attach_async(m%points, 1)
  call acc_wait(1)
  call look()
  if (words(1) /= transfer(acc_deviceptr(m%field), 0_8)) stop 1
  if (any(words([7, 8, 10, 11]) /= [-1, 2, 1, 5])) stop 1
  if (words(12) /= transfer(acc_deviceptr(m%points), 0_8) .or. any(words(18:) /= [3, 9])) stop 1

  call acc_detach(m%points)
  call acc_detach(m%field)
  call look()
  if (words(1) == loc(m%field) .or. words(12) /= loc(m%points)) stop 1
  call acc_attach(m%field)
  call acc_detach_finalize(m%field)
  call look()
  if (words(1) /= loc(m%field)) stop 1
contains
  subroutine look()
    call acc_memcpy_from_device(words, acc_deviceptr(m), 8 * size(words))
  end subroutine
end program
