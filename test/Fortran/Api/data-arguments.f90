! A data routine maps exactly the bytes of its argument, whatever its type, rank and attributes.
! RUN: %check-run %s
module solvers
  type solver
    real(8) :: weights(3)
  contains
    procedure, nopass :: describe
  end type
  type, extends(solver) :: longer_solver
    real(8) :: more(5)
  end type
contains
  subroutine describe()
  end subroutine
end module

program data_arguments
  use iso_c_binding
  use openacc
  use solvers
  implicit none
  real, target :: a(4, 0:5)
  real, pointer :: p(:, :)
  complex(8), allocatable, target :: z(:, :), never(:)
  character(5), target :: word, words(3)
  logical(1), target :: flag
  type(solver), target :: bound, several(2)
  class(solver), allocatable, target :: one, many(:)

  a = 0
  call acc_copyin(a)
  call expect(loc(a), 96)
  call acc_create(a(:, 2:3))
  call expect(loc(a(1, 2)), 32)
  call acc_pcreate(a(2:3, 1:1))
  call expect(loc(a(2, 1)), 8)
  call acc_present_or_copyin(a(2, 1), 12)
  call expect(loc(a(2, 1)), 12)
  call acc_pcopyin(a, bytes=20_8)
  call expect(loc(a), 20)
  p => a(:, 4:)
  call acc_present_or_create(p)
  call expect(loc(a(1, 4)), 32)
  z = reshape([complex(8) :: 1, 2, 3, 4], [2, 2])
  call acc_copyin(z)
  call expect(loc(z), 64)
  call acc_copyin(word)
  call expect(loc(word), 5)
  call acc_copyin(words)
  call expect(loc(words), 15)
  call acc_copyin(flag)
  call expect(loc(flag), 1)
  call acc_copyin(bound)
  call expect(loc(bound), 24)
  call acc_copyin(several)
  call expect(loc(several), 48)
  allocate (longer_solver :: one, many(3))
  call acc_copyin(one)
  call expect(loc(one%weights), 64)
  call acc_copyin(many)
  call expect(loc(many(1)%weights), 192)
  call pass_on(a, a, a, many)
  call use_results(a)

  call acc_copyin(a(3:2, 1))
  call acc_copyin(never)
  if (acc_is_present(a(3, 1)) .or. acc_is_present(never)) stop 1
contains
  subroutine pass_on(shaped, sized, ranked, objects)
    real, optional :: shaped(:, :)
    real :: sized(2, *), ranked(..)
    class(solver) :: objects(:)
    call acc_copyin(shaped)
    call expect(loc(a), 96)
    call acc_copyin(sized(:, 1:3))
    call expect(loc(a), 24)
    call acc_copyin(sized, 40)
    call expect(loc(a), 40)
    call acc_copyin(ranked)
    call expect(loc(a), 96)
    call acc_copyin(objects)
    call expect(loc(many(1)%weights), 192)
    call acc_copyin(objects(2))
    call expect(loc(many(2)%weights), 64)
  end subroutine

  subroutine use_results(given)
    real, intent(in) :: given(:, :)
    real, allocatable :: spread_out(:, :, :), packed(:), moved(:)
    character(:), allocatable :: lines(:)
    spread_out = spread(given, 1, 2)
    call acc_copyin(spread_out)
    call expect(loc(spread_out), 192)
    packed = pack(given, .true.)
    call move_alloc(packed, moved)
    call acc_copyin(moved)
    call expect(loc(moved), 96)
    lines = ['abc', 'def']
    call acc_copyin(lines)
    call expect(loc(lines), 6)
  end subroutine

  subroutine expect(address, bytes)
    integer(c_intptr_t), intent(in) :: address
    integer, intent(in) :: bytes
    integer(1), pointer :: first
    call c_f_pointer(transfer(address, c_null_ptr), first)
    if (.not. acc_is_present(first, bytes) .or. acc_is_present(first, bytes + 1)) then
      print *, 'the wrong bytes are present, in place of', bytes
      stop 1
    end if
    call acc_delete(first, bytes)
    if (acc_is_present(first)) stop 1
  end subroutine
end program
