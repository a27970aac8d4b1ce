! Work on a queue is complete after each form of wait, even if a callee has started it.
! RUN: %check-run %s -O3
module starts
  implicit none
contains
  subroutine fetch(x, s, queue)
    integer :: x(4), s, queue
    !$acc update self(x, s) async(queue)
  end subroutine
end module

program queues
  use openacc
  use starts
  implicit none
  integer :: a(4), s, way
  integer(8) :: queue

  queue = 2
  !$acc enter data create(a, s) async(1)
  do way = 1, 6
    a = 0
    s = 0
    !$acc serial async(queue) wait(1) present(a, s)
    a = way
    s = way
    !$acc end serial
    !$acc wait(queue) async(3)
    call fetch(a, s, 3)
    select case (way)
    case (1)
      !$acc wait
    case (2)
      !$acc wait(1, queue + 1)
    case (3)
      !$acc wait(devnum: 0: queues: 3) if(way > 0)
    case (4)
      call acc_wait(3)
    case (5)
      call acc_wait_all()
    case (6)
      !$acc update device(a) wait(3)
    end select
    if (any(a /= way) .or. s /= way) stop 1
  end do

  !$acc set default_async(4)
  !$acc kernels async
  a = 9
  !$acc end kernels
  !$acc exit data copyout(a) delete(s) async(acc_async_noval)
  !$acc wait(4)
  if (any(a /= 9)) stop 2

  s = 0
  !$acc parallel loop reduction(+:s) async(1)
  do way = 1, 4
    s = s + way
  end do
  !$acc wait(1)
  if (s /= 10) stop 3
end program
