! Each operator of the reduction clause, on the types that it takes, and on arrays.
! RUN: %check-run %s
program reductions
  implicit none
  integer, parameter :: n = 150
  integer :: a(n), i, j, all_bits, any_bits, odd_bits, counts(0:4), rows(3)
  integer(1) :: least
  integer(2) :: short
  integer(8) :: long
  real :: most
  real(8) :: factor, total
  real(8), allocatable :: moments(:, :)
  complex(8) :: z
  logical :: every, some, same
  logical(1) :: differs

  a = [(mod(i * 37, 101) - 120, i = 1, n)]
  all_bits = -1; any_bits = 0; odd_bits = 5; least = 0; short = 3; long = 2_8**40
  most = -huge(most); factor = 3; z = (1, 1)
  every = .true.; some = .false.; same = .true.; differs = .true.
  !$acc parallel loop reduction(iand:all_bits) reduction(ior:any_bits) reduction(ieor:odd_bits) &
  !$acc reduction(min:least) reduction(max:most) reduction(+:short, long, z) reduction(*:factor) &
  !$acc reduction(.and.:every) reduction(.or.:some) reduction(.eqv.:same) reduction(.neqv.:differs)
  do i = 1, n
    all_bits = iand(all_bits, a(i))
    any_bits = ior(-a(i), any_bits)
    odd_bits = ieor(odd_bits, a(i))
    least = min(least, int(a(i), 1))
    if (a(i) > most) most = a(i)
    short = short + int(a(i), 2)
    long = long - a(i)
    z = z + cmplx(i, a(i), 8)
    if (i < 9) factor = factor * i
    every = every .and. a(i) < -20
    some = a(i) == -50 .or. some
    same = same .eqv. i > 3
    differs = differs .neqv. i <= 5
  end do
  if (all_bits /= iall(a) .or. any_bits /= iany(-a)) error stop 1
  if (odd_bits /= ieor(5, iparity(a))) error stop 1
  if (least /= minval(a) .or. most /= maxval(a) .or. factor /= 120960) error stop 2
  if (short /= 3 + sum(a) .or. long /= 2_8**40 - sum(a)) error stop 3
  if (z /= cmplx(1 + n * (n + 1) / 2, 1 + sum(a), 8)) error stop 4
  if (every .or. .not. some .or. same .or. differs) error stop 5

  counts = 1
  allocate (moments(2, -1:0), source=0d0)
  !$acc parallel loop reduction(+:counts, moments)
  do i = 1, n
    counts(modulo(a(i), 5)) = counts(modulo(a(i), 5)) + 1
    moments(:, -mod(i, 2)) = moments(:, -mod(i, 2)) + [1, i]
  end do
  if (any(counts /= [(1 + count(modulo(a, 5) == j), j = 0, 4)])) error stop 6
  if (any(moments /= reshape([75, 75 * 75, 75, 75 * 76], [2, 2]))) error stop 7

  !$acc parallel loop gang private(total)
  do j = 1, 3
    total = j
    !$acc loop vector reduction(+:total)
    do i = j, n, 3
      total = total + a(i)
    end do
    rows(j) = total
  end do
  if (any(rows /= [(j + sum(a(j::3)), j = 1, 3)])) error stop 8

  ! These have no clause.
  total = 0; most = 0; same = .true.
  !$acc kernels
  do i = 1, n
    total = a(i) + total - 1
    most = max(most, abs(real(a(i))), 2.)
    same = same .neqv. i > 1
  end do
  !$acc end kernels
  if (total /= sum(a) - n .or. most /= 120 .or. same) error stop 9
end program
