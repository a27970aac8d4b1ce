! Clauses name common blocks and their members, which each unit may divide in its own way.
! RUN: %check-run %s
      program blocks
      integer a(4), b(4), n, table(3), scale
      common /state/ n, a, b
      common /fixed/ table
      common scale
!$acc declare create(/fixed/)
      n = 4
      a = 1
      scale = 2
      table = (/ 10, 20, 30 /)
!$acc update device(/fixed/)
      table = 0
!$acc data copy(/state/)
      call add
      if (b(1) .ne. 0) stop 1
!$acc update self(b)
      if (any(b .ne. (/ 22, 32, 12, 22 /))) stop 2
      call clear
!$acc end data
      if (any(a .ne. 0) .or. any(b .ne. 0)) stop 3
      end

      subroutine add
      integer x(4), y(4), factor
      common /state/ n, x, y
      common factor
!$acc routine(lookup) seq
!$acc parallel loop present(/state/)
      do i = 1, n
        y(i) = factor * x(i) + lookup(i)
      end do
      end

      subroutine clear
      integer both(8)
      common /state/ n, both
!$acc parallel loop present(both)
      do i = 1, 8
        both(i) = 0
      end do
      end

      function lookup(i)
!$acc routine seq
      common /fixed/ k(0:2)
!$acc declare create(/fixed/)
      lookup = k(mod(i, 3))
      end
