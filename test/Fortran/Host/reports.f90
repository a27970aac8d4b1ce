! The reports of a run and the checker name Fortran's lines and variables.
! RUN: %fc -acc=emulate %s -o %t
! RUN: env GANGWAY_ACC_TIME=1 GANGWAY_ACC_NOTIFY=3 GANGWAY_ACC_TRACE=%t.json %t 2>&1 | FileCheck %s
! RUN: grep -q stale_ %t.json
! RUN: env GANGWAY_ACC_CHECK=1 not %t 2>&1 | FileCheck %s --check-prefix=STALE
subroutine stale(a, b)
  real :: a(8), b(8)
  ! CHECK: upload {{.*}}line=[[@LINE+1]] {{.*}}variable=a
  !$acc data copyin(a) copyout(b)
  a(3) = 7
  ! CHECK: launch {{.*}}function=stale line=[[@LINE+1]]
  !$acc parallel loop
  do i = 1, 8
    ! STALE: reports.f90:[[@LINE+1]]: error: {{.*}}'a', whose device copy is older than the host's
    b(i) = a(i)
  end do
  !$acc end data
  ! CHECK: [[@LINE-6]]: compute region reached 1 time
end subroutine

program reports
  real :: a(8) = 1, b(8)
  call stale(a, b)
end program
