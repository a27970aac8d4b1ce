! The module openacc. Module files differ between versions of gfortran, so the driver compiles this
! source whenever a program uses it. It has no code of its own: the routines are in the runtime.
module openacc
  implicit none
  include '../../openacc_lib.h'
end module

! gfortran offers the constants under this name too.
module openacc_kinds
  use openacc, only: acc_device_kind, acc_device_property_kind, acc_device_property, &
    acc_handle_kind, acc_device_none, acc_device_default, acc_device_host, acc_device_not_host, &
    acc_device_nvidia, acc_device_radeon, acc_device_current, acc_property_memory, &
    acc_property_free_memory, acc_property_shared_memory_support, acc_property_name, &
    acc_property_vendor, acc_property_driver, acc_async_sync, acc_async_default, acc_async_noval
end module
