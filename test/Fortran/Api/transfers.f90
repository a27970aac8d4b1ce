! The routines move values between the host and the device, at once and through queues.
! RUN: %check-run %s
program transfers
  use iso_c_binding
  use openacc
  implicit none
  integer(4), target :: a(4), b(4)
  type(c_ptr) :: block

  a = [1, 2, 3, 4]
  call acc_copyin_async(a, 1)
  call acc_wait(1)
  a = 0
  call acc_update_self_async(a(2), 8, 2_8)
  call acc_wait(2_8)
  if (any(a /= [0, 2, 3, 0])) stop 1
  a = 7
  call acc_update_device(a(1:1))
  call acc_copyin(a)
  call acc_copyout(a)
  if (any(a /= 7)) stop 1
  call acc_copyin(a)
  call acc_copyout_finalize_async(a, async_arg=acc_async_noval)
  call acc_wait_all()
  if (any(a /= [7, 2, 3, 4]) .or. acc_is_present(a)) stop 1

  block = acc_malloc(16)
  call acc_memcpy_to_device(block, a, 16_c_size_t)
  call acc_map_data(b, block, 16)
  if (.not. c_associated(acc_deviceptr(b), block)) stop 1
  if (.not. c_associated(acc_hostptr(block), c_loc(b))) stop 1
  call acc_update_self(b)
  if (any(b /= a)) stop 1
  call acc_create(a)
  call acc_memcpy_device(acc_deviceptr(a(3)), block, 8)
  call acc_memcpy_d2d(a, b(3:), 8, 0, 0)
  call acc_memcpy_from_device_async(b, acc_deviceptr(a), 16, 3)
  call acc_async_wait(3)
  if (any(b /= [3, 4, 7, 2])) stop 1
  call acc_delete_finalize(a)
  call acc_unmap_data(c_loc(b))
  if (acc_is_present(a) .or. acc_is_present(b)) stop 1
  call acc_free(block)
end program
