! A region that runs on the host gives what the device would: private variables keep their values.
! RUN: %check-run %s
! RUN: %fc -acc=host %s -o %t.host && %t.host
! RUN: %fc -acc=multicore %s -o %t.multicore && %t.multicore
! RUN: env ACC_DEVICE_TYPE=host %t.emulate
program on_the_host
  implicit none
  integer :: a(4), work(2), start(2), i, temporary, offset, total
  integer, allocatable :: scratch(:)

  allocate (scratch(3))
  work = -1
  scratch = -1
  start = 10
  temporary = -1
  offset = 100
  total = 5
  !$acc parallel num_gangs(1) firstprivate(start) copyout(a)
  offset = offset + 1
  start(1) = start(2) + offset
  !$acc loop private(work, scratch) reduction(+:total)
  do i = 1, 4
    temporary = i
    work = temporary
    scratch = work(1)
    a(i) = start(1) + scratch(3)
    total = total + i
  end do
  !$acc end parallel
  if (any(a /= [112, 113, 114, 115]) .or. total /= 15) stop 1
  if (any(work /= -1) .or. any(start /= 10)) stop 2
  if (temporary /= -1 .or. offset /= 100) stop 3
  if (any(scratch /= -1)) stop 4
end program
