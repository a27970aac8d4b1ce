! Uses both sides of diamond.f90. A wrong constant gives a kind of -1, which does not compile.
program diamond_user
  use ieee_arithmetic
  use left
  use right
  use base, only: erf
  implicit none
  integer(merge(4, -1, infinity > huge(1.0) .and. tenth == 0.1_10 .and. piece == 'bcd')) :: k1
  integer(merge(4, -1, squares(300) == 90000 .and. ichar(wide) == 9731 .and. low == 0)) :: k2
  integer(merge(4, -1, olds(2)%s == 'yz' .and. sign(1.0_wp, zero_below) < 0)) :: k3
  type(node) :: n, nodes(2)
  type(tree) :: t
  type(forest) :: f
  type(record) :: r
  type(hooks) :: h
  procedure(sweep_again), pointer :: p
  real :: a(2, 2)
  real(wp) :: b(4)

  call show(1)
  call show(1.0)
  call show(n)
  nodes = 3
  n = n .with. n
  f%branch = t
  print *, r%tag, per_child(n, 2_8), row(a), length('abc' // c_null_char), erf(1.0)
  print *, ieee_is_nan(b(1)), n%kind_of == ieee_quiet_nan, c_associated(r%address), h%wave(1.0)
  print *, n, t
  call elsewhere(b)
  call sweep(b, b, nodes, 2, 2)
  call sweep_again(2)
  p => pick(p)
  !$acc kernels
  b = k1 + k2 + k3 + f%count + nodes(1)%partly_set%i
  !$acc end kernels
end program
