! `matmul`, `transpose`, `spread`, `reshape`, the shifts and array constructors.
! RUN: %check-run %s
program rearranging_intrinsics
  implicit none
  integer, parameter :: n = 6
  integer :: got(n, n, 12), want(n, n, 12), i, k

  got = reshape([(mod(i * 37, 23) - 8, i = 1, size(got))], shape(got))
  want = got
  call apply(got, n, .true.)
  call apply(want, n, .false.)
  do k = 1, 12
    if (any(got(:, :, k) /= want(:, :, k))) error stop k
  end do
contains
  subroutine apply(a, m, on_device)
    integer :: m, a(m, m, 12), i, j, turn(2, 2), v(2)
    logical :: on_device
    !$acc kernels if(on_device)
    a(:, :, 2) = matmul(a(:, :, 1), transpose(a(:, :, 2)))
    a(:, 1, 3) = matmul(a(:, :3, 1), a(:3, 2, 3))
    a(:4, 2, 3) = matmul(a(1, :, 1), a(:, :4, 2))
    a(:, :, 4) = spread(a(:, 1, 1), 2, m) * spread(a(:, 2, 1), dim=1, ncopies=m)
    a(:4, :3, 5) = reshape(a(:, 2:3, 1), [4, 3])
    a(:, :, 6) = cshift(a(:, :, 1), a(:, 1, 1), 2) + cshift(a(:, :, 1), -13)
    a(:, :, 7) = eoshift(a(:, :, 1), 2, a(:, 3, 1), 2) + eoshift(a(:, :, 1), a(1, :, 1), 7)
    a(:, 1, 8) = [(i * i, i = 1, m)]
    a(:, 2, 8) = [a(2:3, 1, 1), m, (-i, i = m, 1, -2)]
    a(:, :, 9) = reshape([((i - 2 * j, i = 1, m), j = 1, m)], shape(a(:, :, 9)))
    a(:, :, 10) = matmul(matmul(a(:, :, 1), a(:, :, 10)), a(:, :, 1))
    a(:, :, 11) = merge(1, 0, matmul(a(:, :, 1) > 8, a(:, :, 11) > 8))
    !$acc end kernels

    !$acc parallel loop private(turn, v) if(on_device)
    do j = 1, m
      turn = reshape([j, 1, -1, j], [2, 2])
      v = a(1:2, j, 12)
      v = matmul(turn, v)
      turn = matmul(transpose(turn), turn + 1)
      a(:, j, 12) = [v, turn]
    end do
  end subroutine
end program
