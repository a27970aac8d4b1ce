! Named constants and variables of every intrinsic type, and names from intrinsic modules.
module constants
  use iso_c_binding, only: c_ptr, c_int, c_null_ptr, address_of => c_loc, c_f_pointer
  use iso_fortran_env, only: wp => real64, output_unit
  implicit none
  real(wp), parameter :: pi = 3.141592653589793_wp, least = -tiny(1.0_wp) / 4
  real, parameter :: third = 1.0 / 3, zero = 0
  real(16), parameter :: long_third = 1.0_16 / 3
  complex(wp), parameter :: root = (0.1_wp, -2.0_wp)
  integer(8), parameter :: lowest = -huge(1_8) - 1
  integer, parameter :: table(0:1, 2) = reshape([1, -2, 3, 4], [2, 2]), nothing(0) = 0
  logical(1), parameter :: yes = .true.
  character(*), parameter :: greeting = 'it''s a \ "b" & !' // achar(10) // char(200)
  character(2), parameter :: names(2) = ['u ', 'vv']
  real(wp), allocatable, target :: field(:, :)
  real, pointer, contiguous :: view(:) => null()
  real, protected :: halo(-1:4)
  character(:), allocatable :: title
  integer(c_int), bind(C, name='StepCount') :: steps
  type(c_ptr) :: handle = c_null_ptr
  integer :: first, second, whole(2), part
  common /shared/ first, second
  equivalence (whole(2), part)
  namelist /settings/ steps
  enum, bind(C)
    enumerator :: red = 1, green
  end enum
end module
