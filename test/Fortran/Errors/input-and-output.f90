! Device code has no input, no files and no formats.
! RUN: not %fc -acc=emulate -fsyntax-only -J %t.modules %s 2>&1 \
! RUN:   | FileCheck %s --implicit-check-not=error:
subroutine transfers(a, text)
  real :: a(3)
  character :: text
  !$acc parallel loop
  do i = 1, 3
    print *, 'cell', i, a(i)
    write (6, *) a(i)
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: device code cannot have this 'read' statement
    read *, a(i)
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: device code cannot have this 'rewind' statement
    if (i > 1) rewind 3
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: device code can only print scalars with 'print *'
    write (text, *) i
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: device code can only print scalars with 'print *'
    write (10) a
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: device code can only print scalars with 'print *'
    print *, (a(j), j = 1, 2)
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}scalars of intrinsic types, which 'a'
    print *, a
  end do
end subroutine
