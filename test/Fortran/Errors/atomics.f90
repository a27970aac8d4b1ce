! An atomic construct takes only the statements that OpenACC lists.
! RUN: not %fc -acc=emulate -fsyntax-only -J %t.modules %s 2>&1 \
! RUN:   | FileCheck %s --implicit-check-not=error:
subroutine forms(a, x)
  real :: a(3), x
  !$acc parallel loop copy(x)
  do i = 1, 3
    !$acc atomic
    x = a(i) - x
    !$acc atomic
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: 'atomic update' takes 'x = x op expr'
    x = sin(x)
    !$acc atomic
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: 'atomic update' takes 'x = x op expr'
    x = 2 * x + 1
    !$acc atomic
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: an 'atomic' construct needs a scalar
    a = a + 1
    !$acc atomic read
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: 'atomic read' takes the form 'v = x'
    x = a(1) + 1
    !$acc atomic capture
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: 'atomic capture' takes 'v = x' and an update of x
    x = x + 1
    a(1) = a(2)
    !$acc end atomic
  end do
end subroutine
