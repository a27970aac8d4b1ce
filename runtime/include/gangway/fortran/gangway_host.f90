! What translated Fortran uses in the place of a directive. gangway-fc compiles this for each file,
! since a module file suits only one version of gfortran.
module gangway_intrinsics
  implicit none
  intrinsic :: allocated, associated, lbound, loc, merge, min, present, size, storage_size, ubound
end module

! The names have prefixes, because a program may have variables called `size` or `loc`.
module gangway_host
  use gangway_intrinsics, only: gangway_allocated => allocated, gangway_associated => associated, &
    gangway_lbound => lbound, gangway_loc => loc, gangway_merge => merge, gangway_min => min, &
    gangway_present => present, gangway_size => size, gangway_storage_size => storage_size, &
    gangway_ubound => ubound, gw_here => associated
  use, intrinsic :: iso_c_binding, only: gangway_address => c_ptr, gangway_point => c_f_pointer
  implicit none

  interface
    ! Ends the innermost bracket that a C function has opened, such as a data construct.
    subroutine gangway_f_close() bind(C)
    end subroutine

    integer(4) function gangway_f_threads(team) bind(C)
      integer(4), value :: team
    end function

    type(gangway_address) function gangway_f_address(word) bind(C)
      import :: gangway_address
      integer(8), value :: word
    end function
  end interface
end module
