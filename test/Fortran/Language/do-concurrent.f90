! `do concurrent` under a directive, and on its own with -stdpar=gpu.
! RUN: %check-run %s -stdpar=gpu
program concurrent
  use openacc
  implicit none
  integer, parameter :: n = 7
  integer :: a(n, n), b(n, n), i, j, total, step
  logical :: on_device(n)

  a = 0
  step = 2
  total = 0
  !$acc parallel loop reduction(+:total)
  do concurrent (i = 1:n, j = n:1:-step, i /= j)
    a(i, j) = i + 10 * j
    total = total + 1
  end do
  b = reshape([((merge(i + 10 * j, 0, i /= j .and. mod(j, 2) == 1), i = 1, n), j = 1, n)], [n, n])
  if (any(a /= b) .or. total /= 24) error stop 1

  !$acc kernels
  columns: do concurrent (j = 1:n)
    if (j == 3) cycle columns
    do concurrent (i = j:n)
      a(i, j) = -a(i, j)
    end do
  end do columns
  !$acc end kernels
  do j = 1, n
    if (j /= 3) b(j:, j) = -b(j:, j)
  end do
  if (any(a /= b)) error stop 2

  i = -5
  do concurrent (j = 1:n, i = 1:n)
    block
      integer :: pair(2)
      pair = [i, j]
      total = product(pair)
      a(i, j) = a(i, j) + total
    end block
  end do
  if (any(a /= b + reshape([((i * j, i = 1, n), j = 1, n)], [n, n])) .or. i /= -5) error stop 3
  do concurrent (i = 1:n)
    on_device(i) = acc_on_device(acc_device_not_host)
  end do
  if (.not. all(on_device)) error stop 4
end program
