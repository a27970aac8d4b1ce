! Directives beside labels: loops that share one, and jumps to the statement after a construct.
! RUN: %check-run %s -std=legacy
program labels
  implicit none
  integer :: a(4, 3), i, j, step

  a = 0
  ! The host's loop and the region's end at the same statement.
  do 10 j = 1, 3
    !$acc parallel loop
    do 10 i = 1, 4
      if (i == 2) go to 10
      a(i, j) = i + j
10 continue
  if (sum(a) /= 42) stop 1

  do 20 step = 1, 2
    do 20 j = 1, 3
      !$acc kernels loop
      do 20 i = 1, 4
20      a(i, j) = a(i, j) + 1
  if (sum(a) /= 66) stop 2

  do 40 j = 1, 3
    if (j == 2) goto 40
    !$acc parallel loop
    do 30 i = 1, 4
      a(i, j) = 0
30  end do
40 end do
  if (sum(a) /= 22) stop 3

  step = 0
50 continue
  !$acc parallel loop
  rows: do i = 1, 4
    a(i, 1) = a(i, 1) + 1
  end do rows
  step = step + 1
  if (step - 3) 50, 60, 60
60 if (a(1, 1) /= 3) stop 4

  ! A format inside a construct serves the whole program.
  !$acc data copy(a)
70 format (i0)
  !$acc kernels
  a = 7
  !$acc end kernels
  !$acc end data
  if (written() /= '7') stop 5
  write (*, 70) a(1, 1)
  go to 99999
  stop 6
99999 continue
contains
  character function written()
    write (written, '(i1)') a(4, 3)
  end function
end program
