! Device code prints scalars, and stops the program with a message that says where.
! RUN: %check-fails %s 2>&1 | FileCheck %s
program print_and_stop
  implicit none
  logical, parameter :: debug = .false.
  integer :: i, a(4)

  a = [1, 2, -3, 4]
  !$acc parallel loop
  do i = 1, 4
    if (debug) write (*, '(4i3)') a
    if (a(i) < 0) then
      ! CHECK: 100% of cell 3 is -3 T 5000000003
      print *, '100% of ', "cell", i, 'is', int(a(i), 1), i > 2, i + 5000000000_8
      ! CHECK-NEXT: 1.5{{0*}} 0.75{{0*}} (3.{{0*}},-1.{{0*}}) C
      write (*, *) i / 2., i / 4d0, cmplx(i, -1), achar(64 + i)
    end if
  end do
  flush (6)
  !$acc parallel loop
  do i = 1, 4
    ! CHECK: print-and-stop.f90:[[@LINE+1]]: {{.*}}error stop {{.}}negative density
    if (a(i) < 0) error stop 'negative density'
  end do
  ! CHECK-NOT: went on
  print *, 'went on'
end program
