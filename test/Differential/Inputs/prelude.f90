! What every generated Fortran program starts with.
module prelude
  implicit none
contains
  ! Numbers from -50 to 50 that depend only on the seed.
  function noise(length, seed)
    integer, intent(in) :: length, seed
    integer :: noise(length), i
    integer(8) :: state
    state = seed + 1
    do i = 1, length
      state = mod(state * 48271, 2147483647_8)
      noise(i) = int(mod(state, 101_8)) - 50
    end do
  end function

  ! Adds a checksum to the region's line.
  subroutine show(values)
    integer(8), intent(in) :: values(:)
    integer(8) :: checksum
    integer :: i
    checksum = 0
    do i = 1, size(values)
      checksum = modulo(checksum * 1009 + mod(values(i), 1000000007_8), 1000000007_8)
    end do
    write (*, '(i0, 1x)', advance='no') checksum
  end subroutine

  elemental integer function blend(x, y)
    !$acc routine seq
    integer, intent(in) :: x
    real(8), intent(in) :: y
    blend = mod(3 * x - int(y), 101)
  end function

  pure integer function folded(x)
    !$acc routine seq
    real(8), intent(in) :: x(0:)
    integer :: i
    folded = 0
    do i = 0, size(x) - 1
      folded = mod(2 * folded + int(x(i)), 101)
    end do
  end function

  pure function backwards(x)
    !$acc routine seq
    real(8), intent(in) :: x(:)
    real(8) :: backwards(size(x))
    backwards = x(size(x):1:-1)
  end function

  ! The program's argument says how many regions to skip.
  subroutine run_unless_skipped(position, run)
    use iso_fortran_env, only: output_unit
    integer, intent(in) :: position
    external :: run
    character(16) :: argument
    integer :: skipped
    call get_command_argument(1, argument)
    read (argument, '(i16)') skipped
    if (position < skipped) return
    call run()
    write (*, '(a)') ''
    flush (output_unit)
  end subroutine
end module
