! Prints 20 plus four times the OFFSET.
program main
  use model, only: w, prepare, integrate, set_scale
  implicit none
  real :: total
  call prepare()
  w(:) = [1, 2, 3, 4]
  !$acc update device(w)
  w(:) = 0
  call set_scale(2.0)
  call integrate(total)
  print '(a, i0)', 'total = ', nint(total)
end program
