! A clause on a component moves its array, and attaches it if the parent is present.
! RUN: %check-run %s
module meshes
  implicit none
  type field
    character(3) :: name = 'rho'
    real(8), allocatable :: v(:, :)
    integer, pointer :: ids(:) => null()
    real, allocatable :: weight
  end type
  type base
    logical(1) :: flag
    integer :: fixed(0:3)
  end type
  type, extends(base) :: mesh
    type(field), allocatable :: fields(:)
  contains
    procedure :: upload
  end type
contains
  subroutine upload(this)
    class(mesh) :: this
    integer :: k
    !$acc enter data copyin(this, this%fields)
    do k = 2, 3
      !$acc enter data copyin(this%fields(k)%v, this%fields(k)%weight)
    end do
  end subroutine
end module

program components
  use meshes
  use openacc
  implicit none
  type(mesh) :: m
  integer, target :: one(3) = 1, other(3) = 2
  integer :: k, total

  allocate (m%fields(2:3))
  do k = 2, 3
    allocate (m%fields(k)%v(0:k, 2), source=1d0)
    m%fields(k)%weight = k
  end do
  m%fixed = 0
  call m%upload()
  !$acc parallel loop present(m)
  do k = 2, 3
    m%fields(k)%v = m%fields(k)%weight
    m%fixed(k) = size(m%fields(k)%v)
  end do
  !$acc update self(m%fields(3)%v(1:2, 2), m % fixed(3:))
  if (sum(m%fields(3)%v) /= 12 .or. any(m%fixed /= [0, 0, 0, 8])) stop 1

  !$acc enter data copyin(one, other)
  m%fields(2)%ids => one
  !$acc serial attach(m%fields(2)%ids) copyout(total)
  total = sum(m%fields(2)%ids)
  !$acc end serial
  if (total /= 3) stop 2
  m%fields(2)%ids => other(::2)
  !$acc enter data attach(m%fields(2)%ids)
  do k = 2, 2
    !$acc serial copyout(total)
    total = sum(m%fields(k)%ids)
    !$acc end serial
  end do
  !$acc exit data detach(m%fields(2)%ids) delete(one, other)
  if (total /= 4) stop 3

  associate (f => m%fields(2))
    !$acc exit data copyout(f%v) delete(f%weight)
  end associate
  !$acc exit data delete(m%fields(3)%v, m%fields(3)%weight)
  !$acc exit data copyout(m%fields)
  !$acc exit data copyout(m)
  if (any(m%fields(2)%v /= 2) .or. m%fixed(2) /= 6 .or. acc_is_present(m%fields)) stop 4

  ! With no parent on the device, the component alone is enough.
  !$acc kernels copy(m%fields(2)%v)
  m%fields(2)%v = 7
  !$acc end kernels
  if (any(m%fields(2)%v /= 7)) stop 5
  deallocate (m%fields)
end program
