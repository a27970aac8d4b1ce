! Private and firstprivate copies of arrays, records and pointers.
! RUN: %check-run %s
program private_copies
  implicit none
  integer :: got(5, 6, 6), want(5, 6, 6), k

  call apply(got, 5, .true.)
  call apply(want, 5, .false.)
  do k = 1, 6
    if (any(got(:, :, k) /= want(:, :, k))) error stop k
  end do
contains
  subroutine apply(r, n, on_device)
    type state
      integer :: base, flux(2)
    end type
    integer :: n, i, j, fixed(-1:1, 2), automatic(0:n, 2), seed(n), shift
    integer, target :: r(n, 6, 6)
    integer, allocatable :: heap(:)
    integer, pointer :: column(:), cell
    type(state) :: s
    logical :: on_device

    r = 0
    allocate (heap(-n:n))
    !$acc parallel loop collapse(2) private(fixed, s) if(on_device)
    do j = 1, 6
      do i = 1, n
        fixed = i
        fixed(0, :) = j
        s%flux = sum(fixed, 1)
        r(i, j, 1) = s%flux(2)
      end do
    end do
    !$acc parallel loop gang private(automatic, heap) if(on_device)
    do j = 1, 6
      !$acc loop vector
      do i = 0, n
        automatic(i, :) = [i * j, i + j]
        heap(-i) = j - i
      end do
      !$acc loop vector
      do i = 1, n
        r(i, j, 2) = automatic(i - 1, 1) + automatic(n - i, 2) + heap(1 - i) + lbound(heap, 1)
      end do
    end do
    !$acc kernels loop independent private(heap(1:n)) if(on_device)
    do j = 1, 6
      heap(1:n) = r(:, j, 2)
      r(:, j, 3) = heap(n:1:-1)
    end do

    seed = [(i * i, i = 1, n)]
    s = state(7, [1, 2])
    shift = 3
    !$acc parallel num_gangs(3) firstprivate(seed, s) if(on_device)
    seed(2) = -1
    s%base = s%base + shift
    !$acc loop gang
    do j = 1, 6
      r(:, j, 4) = seed + s%base * s%flux(2)
    end do
    !$acc end parallel
    if (on_device .and. (seed(2) /= 4 .or. s%base /= 7)) error stop 7

    !$acc parallel loop private(column, cell) if(on_device)
    do j = 1, 6
      column(0:) => r(n:1:-1, j, 5)
      column = [(i, i = 1, n)]
      cell => column(1)
      if (associated(cell, r(n - 1, j, 5))) cell = 10 * j
      nullify (cell)
      if (.not. associated(cell)) r(1, j, 6) = ubound(column, 1)
    end do
  end subroutine
end program
