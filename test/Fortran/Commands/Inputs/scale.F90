! A small program that any flags for kinds, warnings and checks must leave right.
module scaling
  implicit none
  type box
    real, allocatable :: v(:)
  end type
contains
  subroutine scale_by(x, factor, extra)
    real, intent(inout) :: x(:, 0:)
    real, intent(in) :: factor
    real, intent(in), optional :: extra(:)
    integer :: i, j
    !$acc data copy(x) copyin(extra) if(size(x) > 0)
    !$acc parallel loop collapse(2) async(1)
    do j = 0, ubound(x, 2)
      do i = 1, size(x, 1)
        x(i, j) = factor * x(i, j)
        if (present(extra)) x(i, j) = x(i, j) + extra(i)
      end do
    end do
    !$acc wait
    !$acc end data
  end subroutine
end module

program scale
  use openacc
  use scaling
  implicit none
  real :: a(4, 3), total
  real, allocatable :: never(:)
  type(box) :: b
  integer :: i

  a = 1
  allocate (b%v(4))
  b%v = 1
  call scale_by(a(1:0, :), 2.0)
  call scale_by(a(::2, :), 2.0)
  call scale_by(a, 2.0, b%v)
  total = 0
  !$acc enter data copyin(a, never, b, b%v)
  if (.not. acc_is_present(a)) stop 1
  !$acc host_data use_device(a)
  if (size(a) /= 12) stop 2
  !$acc end host_data
  !$acc parallel loop reduction(+:total)
  do i = 1, 4
    total = total + sum(a(i, :)) * b%v(i) + 1.0 / 4
  end do
  !$acc exit data delete(a, never, b%v, b)
  if (.not. allocated(never)) deallocate (b%v)
  print '(3(a, i0))', 'total ', nint(total), ', real ', kind(total), ', integer ', kind(i)
end program
