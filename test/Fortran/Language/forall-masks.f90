! The mask of a forall is worked out before any of its statements changes what it reads.
! RUN: %check-run %s
program forall_masks
  implicit none
  integer :: a(50), b(50), c(50), d(50), i, n

  n = 50
  a = [(mod(7 * i, 5), i = 1, n)]
  b = 0
  c = a
  d = b
  forall (i = 2:n, c(i - 1) == 0) c(i) = 0
  forall (i = 1:n:2, c(i) > 2)
    c(i) = 1
    d(i) = c(n + 1 - i) + i
  end forall
  !$acc kernels
  forall (i = 2:n, a(i - 1) == 0) a(i) = 0
  forall (i = 1:n:2, a(i) > 2)
    a(i) = 1
    b(i) = a(n + 1 - i) + i
  end forall
  !$acc end kernels
  if (any(a /= c) .or. any(b /= d) .or. all(b == 0)) stop 1
end program
