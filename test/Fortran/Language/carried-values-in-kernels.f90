! Sums for each plane, a position in a buffer and a flag all leave their loops parallel.
! RUN: %check-run %s -Minfo=accel 2>&1 | FileCheck %s
program carried_values_in_kernels
  implicit none
  integer, allocatable :: a(:, :, :), stats(:, :), buffer(:)
  integer :: i, j, k, n, p
  logical :: found

  n = 12
  allocate (a(n, n, n), stats(n, 2), buffer(n**3))
  a = reshape([(mod(i, 17), i=1, n**3)], shape(a))
  stats = 0
  p = 0
  found = .false.
  !$acc kernels
  ! CHECK: Generating implicit reduction(+:stats(k,1))
  ! CHECK-NEXT: Generating implicit reduction(max:stats(k,2))
  do k = 1, n
    do j = 1, n
      do i = 1, n
        stats(k, 1) = stats(k, 1) + a(i, j, k)
        stats(k, 2) = max(stats(k, 2), a(i, j, k))
      end do
    end do
  end do
  !$acc end kernels

  !$acc kernels
  ! CHECK: Working out 'p' from the loop counters
  do k = 2, n
    do j = 1, n
      p = p + 1
      buffer(p) = a(1, j, k)
    end do
  end do
  ! CHECK: Setting 'found' once, after the loop
  do i = 1, n
    if (a(i, 1, 1) == 7) found = .true.
  end do
  !$acc end kernels

  if (any(stats(:, 1) /= sum(sum(a, 1), 1)) .or. any(stats(:, 2) /= 16)) stop 1
  if (p /= n * (n - 1) .or. any(buffer(:p) /= reshape(a(1, :, 2:), [p]))) stop 2
  if (.not. found) stop 3
end program
