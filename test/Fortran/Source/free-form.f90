! Directives in free form: continued lines, either letter case, comments and every 'end' form.
! RUN: %check-run %s
program free_form
  use openacc
  implicit none
  integer, parameter :: n = 8
  integer :: a(n), b(n), i, total
  character(*), parameter :: text = '!$acc wait(' ! A string is no directive, nor is this: !$acc x

  a = 1
  !$ACC DATA COPY(A) &   ! A comment may follow the mark.
  ! So may a whole line, or an empty one.

  !$Acc& CREATE(B)
  if (.not. (acc_is_present(a) .and. acc_is_present(b))) stop 1
!$acc parallel &
!$acc loop, gang, vector &
!$acc   & present(a, &
!$acc             b(1: &
!$acc               n))
  do i = 1, n
    b(i) = a(i) + &
      ! Comments may stand within a statement too.
      & i
  end do
  !$acc end parallel loop
  !$acc parallel loop pre&
  !$acc&sent(a, b)
  do i = 1, n; a(i) = b(i); end do
  !$acc end parallel
  !$acc kernels
  !$acc loop independent
  do i = 1, n
    a(i) = 2 * a(i)
  enddo
  !$acc end loop
  !$acc endkernels
  !$acc   end   data ! The end.
  if (any(a /= [(2 * i + 2, i = 1, n)])) stop 2

  total = 0
  !$acc serial loop reduction( + : total ) copyin ( a ( : ) )
  do i = 1, n
    total = total + a(i)
  end do; total = total + 1; if (total /= 89) stop 3
  !!$acc update self(nothing)
  ! $acc update self(nothing)
  !$accelerate is another sentinel.
  !@acc total = -1
  if (total /= -1 .or. len(text) /= 11) stop 4
end program
