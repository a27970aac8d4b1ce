! Allocatable and pointer scalars, and characters, are copied rather than made firstprivate.
! RUN: %check-run %s
program indirect_scalars
  implicit none
  real, allocatable :: owned
  real, pointer :: shared
  real :: plain
  character :: letter

  allocate (owned, shared)
  owned = 1; shared = 1; plain = 1; letter = 'a'
  !$acc serial
  owned = 2; shared = 3; plain = 4; letter = 'b'
  !$acc end serial
  if (owned /= 2 .or. shared /= 3 .or. plain /= 1 .or. letter /= 'b') error stop 1
end program
