! Common blocks, named constants, saved tables and implicit types, in fixed form.
! RUN: %check-run %s
      block data
      common /grid/ n, dx, w(0:3)
      data n, dx, w /4, 0.5, 1., 2., 3., 4./
      end

      function flux(k)
c$acc routine seq
      common /grid/ m, h, v(4)
      dimension signs(2), table(2, 2)
      parameter (two = 2)
      data signs /1., -1./
      data ((table(i, j), j = 1, 2), i = 1, 2) /1., 2., 2*3./
      flux = two * h * v(k) * signs(mod(k, 2) + 1) + m + table(1, 2)
      end

      program globals
      common /grid/ n, dx, w(0:3)
      common total, out(4)
      dimension pairs(2, 2), flat(4)
      equivalence (pairs, flat)
      integer, parameter :: offsets(2, 0:1) =
     &    reshape([1, 2, 3, 4], [2, 2])
c$acc routine(flux) seq
      total = 0
c$acc data copyin(/grid/)
c$acc parallel loop reduction(+:total)
      do 10 k = 1, n
        out(k) = flux(k)
        total = total + w(k - 1) * offsets(2, mod(k, 2))
   10 continue
c$acc end data
      if (any(out .ne. [5, 8, 3, 10]) .or. total .ne. 28) error stop 1
c$acc kernels
      flat = out
      pairs(2, :) = flat(1:2)
c$acc end kernels
      if (any(flat .ne. [5, 5, 3, 8])) error stop 2
      end
