! Loops and clauses that cannot be carried out.
! RUN: not %fc -acc=emulate -fsyntax-only -J %t.modules %s 2>&1 \
! RUN:   | FileCheck %s --implicit-check-not=error:
subroutine loops(a, n, flag, z)
  real :: a(*)
  logical :: flag
  complex :: z
  ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}operator does not suit the type of 'flag'
  !$acc parallel loop reduction(+:flag)
  do i = 1, n
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: the 'update' directive cannot stand in a compute
    !$acc update self(a(1:n))
  end do
  ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}operator does not suit the type of 'z'
  !$acc parallel loop reduction(max:z)
  do i = 1, n
  end do
  ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: the size of 'a' is unknown
  !$acc parallel loop private(a)
  do i = 1, n
    a(i) = 0
  end do
  !$acc parallel loop gang
  ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: a 'do while' loop cannot be parallel
  do while (flag)
  end do
  !$acc parallel loop
  ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}the counter of a 'do' loop must be an integer
  do x = 1, 3
  end do
end subroutine
