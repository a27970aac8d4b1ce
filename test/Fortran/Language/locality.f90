! A `do concurrent` in a region may have a type and locality, which few versions of gfortran know.
! RUN: %check-run %s
! RUN: %fc -acc=host %s -o %t.host && %t.host
program locality
  implicit none
  real :: a(100), total, pair(2)

  total = 0
  pair = -1
  !$acc kernels
  do concurrent (integer :: i = 1:100) local(pair) &
      reduce(+:total) shared(a)
    pair = i
    a(i) = sum(pair)
    total = total + a(i)
  end do
  !$acc end kernels
  if (total /= 10100 .or. a(7) /= 14 .or. any(pair /= -1)) stop 1

  total = 5
  !$acc parallel loop
  do concurrent (integer :: i = 1:100) &
      & local_init(total, &
      & pair) &
      & shared(a)
    total = total + i
    pair(1) = pair(1) * total
    a(i) = pair(1)
  end do
  if (total /= 5 .or. a(7) /= -12 .or. any(pair /= -1)) stop 2
end program
