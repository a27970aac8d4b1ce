! In `kernels`, array statements may stand under branches and loops, and scalars keep their values.
! RUN: %check-run %s
program kernels_statements
  implicit none
  real(8) :: got(0:30), want(0:30)
  integer :: counts(3), wanted_counts(3)

  call relax(got, counts, .true.)
  call relax(want, wanted_counts, .false.)
  if (any(got /= want)) error stop 1
  if (any(counts /= wanted_counts)) error stop 2
contains
  subroutine relax(a, counts, on_device)
    real(8) :: a(0:30), old(0:30)
    integer :: counts(3), sweeps, i, k, last
    logical :: on_device
    a = 0
    a(0) = 1
    old = 0
    sweeps = 0
    !$acc kernels if(on_device)
    do while (maxval(abs(a - old)) > 0.04)
      old = a
      a(1:29) = (old(:28) + old(2:)) / 2
      sweeps = sweeps + 1
    end do
    select case (sweeps)
    case (:2)
      a = 0
    case default
      a = 64 * a
    end select
10  a = a / 2
    if (a(0) > 10) goto 10
    do i = 1, 30
      if (a(i) > 0) last = i
    end do
    do k = 0, 30
      if (a(k) < 1) exit
    end do
    !$acc end kernels
    counts = [sweeps, last, k]
  end subroutine
end program
