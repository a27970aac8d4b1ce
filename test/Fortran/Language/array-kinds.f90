! Each kind of array keeps its bounds in a region.
! RUN: %check-run %s
module fields
  implicit none
  real :: fixed(-2:3, 0:4)
  real, allocatable :: heap(:, :)
contains
  subroutine explicit(a, lo, hi, m)
    integer, intent(in) :: m
    integer :: lo, hi, i, j
    real :: a(lo:hi, m)
    ! The bounds are those that the array had on entry.
    lo = 100
    !$acc parallel loop collapse(2)
    do j = 1, m
      do i = lbound(a, 1), ubound(a, 1)
        a(i, j) = i + 10 * j
      end do
    end do
  end subroutine

  subroutine assumed_shape(a)
    real :: a(0:, -1:)
    integer :: i, j
    !$acc kernels
    do j = -1, ubound(a, 2)
      do i = 0, size(a, 1) - 1
        a(i, j) = a(i, j) + i * j
      end do
    end do
    !$acc end kernels
  end subroutine

  subroutine assumed_size(a, n, m)
    integer :: n, m, i, j
    real :: a(n, 2:*)
    !$acc parallel loop copy(a(:, 3:m))
    do j = 3, m
      do i = 1, n
        a(i, j) = -a(i, j)
      end do
    end do
  end subroutine

  real function automatic(n)
    integer :: n, i
    real :: work(-n:n), total
    total = 0
    !$acc data create(work)
    !$acc parallel loop
    do i = -n, n
      work(i) = i * i
    end do
    !$acc parallel loop reduction(+:total)
    do i = 1, n
      total = total + work(-i)
    end do
    !$acc end data
    automatic = total
  end function
end module

program array_kinds
  use fields
  implicit none
  real :: want(-2:3, 0:4)
  real, allocatable :: empty(:)
  integer :: i, j, lo, seven(2, 0:1, 2, -1:0, 2, 2, 3), bounds(4)

  lo = -2
  call explicit(fixed, lo, 3, 5)
  want = reshape([((i + 10 * j, i = -2, 3), j = 1, 5)], [6, 5])
  if (any(fixed /= want)) error stop 1
  heap = fixed
  call assumed_shape(heap)
  want = want + reshape([((i * j, i = 0, 5), j = -1, 3)], [6, 5])
  if (any(heap /= want)) error stop 2
  call assumed_size(heap, 6, 5)
  want(:, 1:3) = -want(:, 1:3)
  if (any(heap /= want)) error stop 3
  if (automatic(4) /= 30 .or. automatic(0) /= 0) error stop 4

  allocate (empty(5:2))
  seven = 0
  !$acc serial
  bounds = [lbound(heap), lbound(empty), ubound(empty)]
  empty = 1
  seven(2, 1, :, -1, 1, 2, 3) = [size(seven), size(fixed)]
  !$acc end serial
  if (any(bounds /= [-2, 0, 1, 0])) error stop 5
  if (any(seven(2, 1, :, -1, 1, 2, 3) /= [192, 30]) .or. sum(seven) /= 222) error stop 6
end program
