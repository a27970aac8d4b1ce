! Device code calls only procedures that are known to run on the device.
! RUN: not %fc -acc=emulate -fsyntax-only -J %t.modules %s 2>&1 \
! RUN:   | FileCheck %s --implicit-check-not=error:
module callers
  real, allocatable :: table(:)
contains
  subroutine apply(f, a)
    real :: a(3)
    real, external :: f
    procedure(), pointer :: chosen
    !$acc parallel loop
    do i = 1, 3
      a(i) = entry_of(i)
      ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}a procedure pointer or a dummy procedure
      a(i) = f(a(i))
      ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}a procedure pointer or a dummy procedure
      call chosen(a)
      ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}'elsewhere', {{.*}}routine(elsewhere) seq
      call elsewhere(a)
      ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: device code cannot call the intrinsic 'random_number'
      call random_number(a(i))
      ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: in device code, the 'dim' of 'sum' must be a constant
      a = sum(spread(a, 1, 3), dim=i)
      a(i) = factorial(i)
    end do
  contains
    recursive integer function factorial(n) result(f)
      f = 1
      ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}internal procedure 'factorial' call itself
      if (n > 1) f = n * factorial(n - 1)
    end function
  end subroutine

  real function entry_of(i)
    ! CHECK-DAG: :[[@LINE+1]]:[[#]]: error: {{.*}}add '!$acc declare create(table)' to its module
    entry_of = table(i)
  end function
end module
