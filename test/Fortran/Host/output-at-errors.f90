! What the program has written reaches its file before a region's output, and before an error.
! RUN: %fc -acc=emulate %s -o %t && not %t > %t.out
! RUN: FileCheck %s < %t.out
! CHECK: one
! CHECK-NEXT: two
! CHECK-NEXT: three
program output
  real :: a(2)
  print *, 'one'
  !$acc serial
  print *, 'two'
  !$acc end serial
  print *, 'three'
  !$acc update self(a)
end program
