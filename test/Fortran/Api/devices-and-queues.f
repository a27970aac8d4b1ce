! openacc_lib.h works in fixed form, and takes integers of any kind.
! RUN: %check-run %s
      program devices
      implicit none
      include 'openacc_lib.h'
      integer(acc_device_kind) gpu
      integer(acc_handle_kind) queues(3)
      character(200) name
      character(2) start

      gpu = acc_get_device_type()
      if (gpu .ne. acc_device_nvidia) stop 1
      if (acc_get_num_devices(gpu) .lt. 1) stop 1
      call acc_init_device(0_8, gpu)
      call acc_set_device_num(0_2, gpu)
      if (acc_get_device_num(gpu) .ne. 0) stop 1
      if (acc_on_device(gpu)) stop 1
      if (acc_on_device(acc_device_host) .neqv. .true.) stop 1
      if (acc_get_property(0, gpu, acc_property_memory) .le. 0) stop 1
      name = repeat('?', 200)
      call acc_get_property_string(0, gpu, acc_property_name, name)
      call acc_get_property_string(0, gpu, acc_property_name, start)
      if (start .eq. ' ' .or. name(1:2) .ne. start) stop 1
      if (name(200:200) .ne. ' ') stop 1

      call acc_set_default_async(5_8)
      if (acc_get_default_async() .ne. 5) stop 1
      call acc_wait_async(1, 2_8)
      call acc_wait_all_device(0)
      if (acc_async_test(2) .neqv. .true.) stop 1
      if (acc_async_test_all() .neqv. .true.) stop 1
      queues = acc_async_sync
      if (acc_wait_any(3, queues) .ne. -1) stop 1
      queues(3) = 2
      if (acc_wait_any(3, queues) .ne. 3) stop 1
      if (acc_wait_any_device(2, queues(1:3:2), 0) .ne. 2) stop 1
      call acc_shutdown(gpu)
      end
