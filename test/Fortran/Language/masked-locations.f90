! The last extreme that a mask allows, and a spread scalar. The values are written out, because
! gfortran's library is no reference for either.
! RUN: %check-run %s
program masked_locations
  implicit none
  integer :: v(4) = [5, 7, 7, 7], w(4) = [0, 0, 0, 20], last(2), row(3)

  !$acc kernels copyin(v, w) copyout(last, row)
  last(1:1) = maxloc(v, mask=w < 9, back=.true.)
  last(2:2) = minloc(-v, mask=w < 9, back=.true.)
  row = spread(v(1) + 1, 1, 3)
  !$acc end kernels
  if (any(last /= 3)) error stop 1
  if (any(row /= 6)) error stop 2
end program
