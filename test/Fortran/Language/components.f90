! Allocatable and pointer components, whether the host or only the device knows their parent.
! RUN: %check-run %s
module meshes
  implicit none
  type patch
    integer :: n
    real, allocatable :: u(:, :), scale
    real, pointer :: edge(:) => null()
  end type
  type mesh
    type(patch), allocatable :: patches(:)
  end type
contains
  real function corner(p)
    !$acc routine seq
    type(patch), intent(in) :: p
    corner = p%u(lbound(p%u, 1), ubound(p%u, 2))
    if (associated(p%edge)) corner = corner + p%edge(2)
    if (allocated(p%scale)) corner = corner * p%scale
  end function
end module

program components
  use meshes
  implicit none
  type(mesh) :: m
  real, target :: edges(3, 3)
  real :: corners(3)
  integer :: i, j, k

  edges = reshape([(i, i = 1, 9)], [3, 3])
  allocate (m%patches(3))
  do k = 1, 3
    m%patches(k)%n = k + 1
    allocate (m%patches(k)%u(-k:k, k + 1))
    ! No clause names these components.
    !$acc parallel loop collapse(2)
    do j = 1, m%patches(k)%n
      do i = -k, k
        m%patches(k)%u(i, j) = i + 10 * j
      end do
    end do
  end do
  m%patches(2)%edge => edges(2, :)
  m%patches(3)%scale = 2
  k = 2
  !$acc kernels
  m%patches(k + 1)%u(-2:2, :3) = m%patches(k)%u + m%patches(k)%edge(3)
  !$acc end kernels
  if (m%patches(3)%u(-2, 3) /= 36 .or. m%patches(3)%u(3, 4) /= 43) error stop 1

  !$acc enter data copyin(m, edges)
  !$acc enter data copyin(m%patches)
  do k = 1, 3
    !$acc enter data copyin(m%patches(k)%u, m%patches(k)%scale) attach(m%patches(k)%edge)
  end do
  !$acc parallel loop gang present(m)
  do k = 1, 3
    corners(k) = corner(m%patches(k))
    associate (u => m%patches(k)%u)
      !$acc loop vector
      do i = -k, k
        u(i, 1) = size(u)
      end do
    end associate
  end do
  if (any(corners /= [19, 33, 74])) error stop 2
  do k = 1, 3
    !$acc update self(m%patches(k)%u)
    if (any(m%patches(k)%u(:, 1) /= (2 * k + 1) * (k + 1))) error stop 3
  end do
end program
