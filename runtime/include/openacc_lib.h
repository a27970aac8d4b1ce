! The runtime library of OpenACC 3.4, chapter 3, for Fortran, with the
! extensions that nvfortran users know. The module openacc offers the
! same names.
!
! An argument that is declared type(*) is an integer of any kind. One
! that is declared class(*) is data of any type and rank, which is never
! copied. A device address is a type(c_ptr).
!
! This file is valid in fixed and in free form, so no statement has a
! continuation line. Each procedure has an interface body of its own,
! because gfortran 12 passes no descriptors in a second call of one
! that a procedure statement declares. The runtime's FortranArguments.h
! reads the arguments, and the values here are those of openacc.h.

      integer(4), parameter :: openacc_version = 202506
      integer(4), parameter :: acc_device_kind = 4
      integer(4), parameter :: acc_device_property_kind = 4
      integer(4), parameter :: acc_device_property = 4
      integer(4), parameter :: acc_handle_kind = 8

      integer(4), parameter :: acc_device_none = 0
      integer(4), parameter :: acc_device_default = 1
      integer(4), parameter :: acc_device_host = 2
      integer(4), parameter :: acc_device_not_host = 3
      integer(4), parameter :: acc_device_nvidia = 4
      integer(4), parameter :: acc_device_radeon = 5
      integer(4), parameter :: acc_device_current = 10

      integer(4), parameter :: acc_property_memory = 1
      integer(4), parameter :: acc_property_free_memory = 2
      integer(4), parameter :: acc_property_shared_memory_support = 3
      integer(4), parameter :: acc_property_name = 65537
      integer(4), parameter :: acc_property_vendor = 65538
      integer(4), parameter :: acc_property_driver = 65539

      integer(8), parameter :: acc_async_sync = -1
      integer(8), parameter :: acc_async_default = -3
      integer(8), parameter :: acc_async_noval = -4

! ---- Devices ----

      interface acc_get_num_devices
        function gangway_f_get_num_devices(dev_type)
          type(*), intent(in) :: dev_type(..)
          integer(4) :: gangway_f_get_num_devices
        end function
      end interface

      interface acc_set_device_type
        subroutine gangway_f_set_device_type(dev_type)
          type(*), intent(in) :: dev_type(..)
        end subroutine
      end interface

      interface acc_get_device_type
        function gangway_f_get_device_type()
          integer(4) :: gangway_f_get_device_type
        end function
      end interface

      interface acc_set_device_num
        subroutine gangway_f_set_device_num(dev_num, dev_type)
          type(*), intent(in) :: dev_num(..), dev_type(..)
        end subroutine
      end interface

      interface acc_get_device_num
        function gangway_f_get_device_num(dev_type)
          type(*), intent(in) :: dev_type(..)
          integer(4) :: gangway_f_get_device_num
        end function
      end interface

      interface acc_get_property
        function gangway_f_get_property(dev_num, dev_type, property)
          type(*), intent(in) :: dev_num(..), dev_type(..), property(..)
          integer(8) :: gangway_f_get_property
        end function
      end interface

      interface acc_get_property_string
        subroutine gangway_f_text(dev_num, dev_type, property, string)
          type(*), intent(in) :: dev_num(..), dev_type(..), property(..)
          character(*), intent(out) :: string
        end subroutine
      end interface

      interface acc_init
        subroutine gangway_f_init(dev_type)
          type(*), intent(in) :: dev_type(..)
        end subroutine
      end interface

      interface acc_init_device
        subroutine gangway_f_init_device(dev_num, dev_type)
          type(*), intent(in) :: dev_num(..), dev_type(..)
        end subroutine
      end interface

      interface acc_shutdown
        subroutine gangway_f_shutdown(dev_type)
          type(*), intent(in) :: dev_type(..)
        end subroutine
      end interface

      interface acc_shutdown_device
        subroutine gangway_f_shutdown_device(dev_num, dev_type)
          type(*), intent(in) :: dev_num(..), dev_type(..)
        end subroutine
      end interface

! Device code calls this too, so its argument is a plain integer.
      interface acc_on_device
        pure function gangway_f_on_device(dev_type)
          integer(4), value, intent(in) :: dev_type
          logical(4) :: gangway_f_on_device
        end function
        pure function gangway_f_on_device_8(dev_type)
          integer(8), value, intent(in) :: dev_type
          logical(4) :: gangway_f_on_device_8
        end function
      end interface

! ---- Queues ----

      interface acc_async_test
        function gangway_f_async_test(wait_arg)
          type(*), intent(in) :: wait_arg(..)
          logical(4) :: gangway_f_async_test
        end function
      end interface

      interface acc_async_test_device
        function gangway_f_async_test_device(wait_arg, dev_num)
          type(*), intent(in) :: wait_arg(..), dev_num(..)
          logical(4) :: gangway_f_async_test_device
        end function
      end interface

      interface acc_async_test_all
        function gangway_f_async_test_all()
          logical(4) :: gangway_f_async_test_all
        end function
      end interface

      interface acc_async_test_all_device
        function gangway_f_async_test_all_device(dev_num)
          type(*), intent(in) :: dev_num(..)
          logical(4) :: gangway_f_async_test_all_device
        end function
      end interface

      interface acc_wait
        subroutine gangway_f_wait(wait_arg)
          type(*), intent(in) :: wait_arg(..)
        end subroutine
      end interface

      interface acc_wait_device
        subroutine gangway_f_wait_device(wait_arg, dev_num)
          type(*), intent(in) :: wait_arg(..), dev_num(..)
        end subroutine
      end interface

      interface acc_wait_async
        subroutine gangway_f_wait_async(wait_arg, async_arg)
          type(*), intent(in) :: wait_arg(..), async_arg(..)
        end subroutine
      end interface

      interface acc_wait_device_async
      subroutine gangway_f_wait_device_async(wait_arg,async_arg,dev_num)
          type(*), intent(in) :: wait_arg(..), async_arg(..)
          type(*), intent(in) :: dev_num(..)
        end subroutine
      end interface

      interface acc_wait_all
        subroutine gangway_f_wait_all()
        end subroutine
      end interface

      interface acc_wait_all_device
        subroutine gangway_f_wait_all_device(dev_num)
          type(*), intent(in) :: dev_num(..)
        end subroutine
      end interface

      interface acc_wait_all_async
        subroutine gangway_f_wait_all_async(async_arg)
          type(*), intent(in) :: async_arg(..)
        end subroutine
      end interface

      interface acc_wait_all_device_async
        subroutine gangway_f_wait_all_device_async(async_arg, dev_num)
          type(*), intent(in) :: async_arg(..), dev_num(..)
        end subroutine
      end interface

! These two give a position in the array wait_arg, counted from 1.
      interface acc_wait_any
        function gangway_f_wait_any(count, wait_arg)
          type(*), intent(in) :: count(..), wait_arg(..)
          integer(4) :: gangway_f_wait_any
        end function
      end interface

      interface acc_wait_any_device
        function gangway_f_wait_any_device(count, wait_arg, dev_num)
          type(*), intent(in) :: count(..), wait_arg(..), dev_num(..)
          integer(4) :: gangway_f_wait_any_device
        end function
      end interface

      interface acc_get_default_async
        function gangway_f_get_default_async()
          integer(4) :: gangway_f_get_default_async
        end function
      end interface

      interface acc_set_default_async
        subroutine gangway_f_set_default_async(async_arg)
          type(*), intent(in) :: async_arg(..)
        end subroutine
      end interface

! ---- Data ----

      interface acc_copyin
        subroutine gangway_f_copyin(data_arg, bytes)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..)
          optional :: bytes
        end subroutine
      end interface
      interface acc_copyin_async
        subroutine gangway_f_copyin_async(data_arg, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine gangway_f_copyin_n(data_arg, bytes, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_create
        subroutine gangway_f_create(data_arg, bytes)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..)
          optional :: bytes
        end subroutine
      end interface
      interface acc_create_async
        subroutine gangway_f_create_async(data_arg, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine gangway_f_create_n(data_arg, bytes, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_copyout
        subroutine gangway_f_copyout(data_arg, bytes)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..)
          optional :: bytes
        end subroutine
      end interface
      interface acc_copyout_async
        subroutine gangway_f_copyout_async(data_arg, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine gangway_f_copyout_n(data_arg, bytes, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_copyout_finalize
        subroutine gangway_f_copyout_finalize(data_arg, bytes)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..)
          optional :: bytes
        end subroutine
      end interface
      interface acc_copyout_finalize_async
        subroutine gangway_f_copyout_finalize_async(data_arg, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
      subroutine gangway_f_copyout_finalize_n(data_arg,bytes,async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_delete
        subroutine gangway_f_delete(data_arg, bytes)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..)
          optional :: bytes
        end subroutine
      end interface
      interface acc_delete_async
        subroutine gangway_f_delete_async(data_arg, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine gangway_f_delete_n(data_arg, bytes, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_delete_finalize
        subroutine gangway_f_delete_finalize(data_arg, bytes)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..)
          optional :: bytes
        end subroutine
      end interface
      interface acc_delete_finalize_async
        subroutine gangway_f_delete_finalize_async(data_arg, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine gangway_f_delete_finalize_n(data_arg,bytes,async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_update_device
        subroutine gangway_f_update_device(data_arg, bytes)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..)
          optional :: bytes
        end subroutine
      end interface
      interface acc_update_device_async
        subroutine gangway_f_update_device_async(data_arg, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine gangway_f_update_device_n(data_arg, bytes, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_update_self
        subroutine gangway_f_update_self(data_arg, bytes)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..)
          optional :: bytes
        end subroutine
      end interface
      interface acc_update_self_async
        subroutine gangway_f_update_self_async(data_arg, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: async_arg(..)
        end subroutine
        subroutine gangway_f_update_self_n(data_arg, bytes, async_arg)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
        end subroutine
      end interface

      interface acc_is_present
        function gangway_f_is_present(data_arg, bytes)
          class(*), target :: data_arg(..)
          type(*), intent(in) :: bytes(..)
          optional :: bytes
          logical(4) :: gangway_f_is_present
        end function
      end interface

      interface acc_malloc
        function gangway_f_malloc(bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(*), intent(in) :: bytes(..)
          type(c_ptr) :: gangway_f_malloc
        end function
      end interface

      interface acc_free
        subroutine gangway_f_free(data_dev)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev
        end subroutine
      end interface

      interface acc_map_data
        subroutine gangway_f_map_data(data_arg, data_dev, bytes)
          use, intrinsic :: iso_c_binding, only: c_ptr
          class(*), target :: data_arg(..)
          type(c_ptr), value :: data_dev
          type(*), intent(in) :: bytes(..)
        end subroutine
      end interface

      interface acc_unmap_data
        subroutine gangway_f_unmap_data(data_arg)
          class(*), target :: data_arg(..)
        end subroutine
      end interface

      interface acc_deviceptr
        function gangway_f_deviceptr(data_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
          class(*), target :: data_arg(..)
          type(c_ptr) :: gangway_f_deviceptr
        end function
      end interface

      interface acc_hostptr
        function gangway_f_hostptr(data_dev)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: data_dev
          type(c_ptr) :: gangway_f_hostptr
        end function
      end interface

! ---- Copies ----
! Each routine shares its procedure with its asynchronous form.

      interface acc_memcpy_to_device
        subroutine gangway_f_to_device(dev_dest, src, bytes, async_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: dev_dest
          class(*), target :: src(..)
          type(*), intent(in) :: bytes(..), async_arg(..)
          optional :: async_arg
        end subroutine
      end interface
      interface acc_memcpy_to_device_async
        procedure gangway_f_to_device
      end interface

      interface acc_memcpy_from_device
        subroutine gangway_f_from_device(dest,dev_src,bytes,async_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
          class(*), target :: dest(..)
          type(c_ptr), value :: dev_src
          type(*), intent(in) :: bytes(..), async_arg(..)
          optional :: async_arg
        end subroutine
      end interface
      interface acc_memcpy_from_device_async
        procedure gangway_f_from_device
      end interface

      interface acc_memcpy_device
        subroutine gangway_f_memcpy(dev_dest, dev_src, bytes, async_arg)
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr), value :: dev_dest, dev_src
          type(*), intent(in) :: bytes(..), async_arg(..)
          optional :: async_arg
        end subroutine
      end interface
      interface acc_memcpy_device_async
        procedure gangway_f_memcpy
      end interface

      interface acc_memcpy_d2d
        subroutine gangway_f_d2d(dest,src,bytes,dest_num,src_num,async)
          class(*), target :: dest(..), src(..)
          type(*), intent(in) :: bytes(..), dest_num(..), src_num(..)
          type(*), intent(in) :: async(..)
          optional :: async
        end subroutine
      end interface
      interface acc_memcpy_d2d_async
        procedure gangway_f_d2d
      end interface

! ---- Attaching ----
! gfortran passes the descriptor of a pointer or an allocatable, and not
! a copy of it, only to a dummy argument of the same rank.

      interface acc_attach
        subroutine gangway_f_attach_1(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_attach_2(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_attach_3(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_attach_4(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_attach_5(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_attach_6(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_attach_7(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
      end interface
      interface acc_attach_async
        procedure gangway_f_attach_1
        procedure gangway_f_attach_2
        procedure gangway_f_attach_3
        procedure gangway_f_attach_4
        procedure gangway_f_attach_5
        procedure gangway_f_attach_6
        procedure gangway_f_attach_7
      end interface

      interface acc_detach
        subroutine gangway_f_detach_1(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_2(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_3(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_4(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_5(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_6(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_7(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
      end interface
      interface acc_detach_async
        procedure gangway_f_detach_1
        procedure gangway_f_detach_2
        procedure gangway_f_detach_3
        procedure gangway_f_detach_4
        procedure gangway_f_detach_5
        procedure gangway_f_detach_6
        procedure gangway_f_detach_7
      end interface

      interface acc_detach_finalize
        subroutine gangway_f_detach_finalize_1(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_finalize_2(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_finalize_3(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_finalize_4(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_finalize_5(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_finalize_6(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
        subroutine gangway_f_detach_finalize_7(ptr_addr, async_arg)
          type(*), target :: ptr_addr(:,:,:,:,:,:,:)
          type(*), intent(in), optional :: async_arg(..)
        end subroutine
      end interface
      interface acc_detach_finalize_async
        procedure gangway_f_detach_finalize_1
        procedure gangway_f_detach_finalize_2
        procedure gangway_f_detach_finalize_3
        procedure gangway_f_detach_finalize_4
        procedure gangway_f_detach_finalize_5
        procedure gangway_f_detach_finalize_6
        procedure gangway_f_detach_finalize_7
      end interface

! ---- Older names ----

      interface acc_async_wait
        procedure gangway_f_wait
      end interface

      interface acc_async_wait_all
        procedure gangway_f_wait_all
      end interface

      interface acc_pcopyin
        procedure gangway_f_copyin
      end interface

      interface acc_present_or_copyin
        procedure gangway_f_copyin
      end interface

      interface acc_pcreate
        procedure gangway_f_create
      end interface

      interface acc_present_or_create
        procedure gangway_f_create
      end interface

! ---- Extensions ----

      interface acc_get_cuda_stream
        function gangway_f_get_cuda_stream(async_arg)
          type(*), intent(in) :: async_arg(..)
          integer(8) :: gangway_f_get_cuda_stream
        end function
      end interface

      interface acc_set_cuda_stream
        subroutine gangway_f_set_cuda_stream(async_arg, stream)
          type(*), intent(in) :: async_arg(..), stream(..)
        end subroutine
      end interface

      interface acc_get_current_cuda_device
        function gangway_f_get_current_cuda_device()
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr) :: gangway_f_get_current_cuda_device
        end function
      end interface

      interface acc_get_current_cuda_context
        function gangway_f_get_current_cuda_context()
          use, intrinsic :: iso_c_binding, only: c_ptr
          type(c_ptr) :: gangway_f_get_current_cuda_context
        end function
      end interface

      interface acc_present_dump
        subroutine gangway_f_present_dump()
        end subroutine
      end interface

      interface acc_get_memory
        function gangway_f_get_memory()
          integer(8) :: gangway_f_get_memory
        end function
      end interface

      interface acc_get_free_memory
        function gangway_f_get_free_memory()
          integer(8) :: gangway_f_get_free_memory
        end function
      end interface

      interface acc_clear_freelists
        subroutine gangway_f_clear_freelists()
        end subroutine
      end interface

      interface acc_set_num_cores
        subroutine gangway_f_set_num_cores(cores)
          type(*), intent(in) :: cores(..)
        end subroutine
      end interface
