! Structured and dynamic counts, and the clauses that change what a data directive does.
! RUN: %check-run %s
program counts
  use openacc
  implicit none
  integer :: a(4), b(4), scalar
  character(5) :: words(2)
  complex(8) :: z
  logical :: yes, no

  yes = .true.
  no = .false.
  a = 1
  !$acc enter data copyin(a)
  !$acc enter data pcreate(a)
  !$acc data present_or_copy(a)
  !$acc kernels
  a = 2
  !$acc end kernels
  !$acc end data
  !$acc exit data copyout(a)
  if (any(a /= 1)) stop 1
  !$acc enter data create(a)
  !$acc exit data copyout(a) finalize
  if (any(a /= 2) .or. acc_is_present(a)) stop 2
  !$acc exit data delete(a)
  !$acc update self(a) if_present

  !$acc enter data copyin(a) if(no)
  !$acc data copy(a) if(no .or. a(1) > 2)
  if (acc_is_present(a)) stop 3
  no = .true.
  !$acc end data
  no = .false.
  !$acc data no_create(a) create(zero: b)
  if (acc_is_present(a)) stop 4
  !$acc update self(b) if(yes)
  !$acc end data
  if (any(b /= 0)) stop 5

  ! A region whose condition fails works on the host's copy.
  !$acc data copyin(readonly: a)
  !$acc kernels if(no)
  a = 3
  !$acc end kernels
  !$acc serial self
  a(1) = 4
  !$acc end serial
  !$acc parallel num_gangs(1) self(no) copyout(b)
  b = a
  !$acc end parallel
  !$acc end data
  if (any(a /= [4, 3, 3, 3]) .or. any(b /= 2)) stop 6

  scalar = 1
  z = (1, 2)
  words = ['first', 'other']
  !$acc data copy(scalar, z, words)
  scalar = 5
  z = 0
  words = ''
  !$acc serial
  scalar = scalar + int(aimag(z))
  !$acc end serial
  !$acc end data
  if (scalar /= 3 .or. z /= (1, 2) .or. words(2) /= 'other') stop 7
end program
