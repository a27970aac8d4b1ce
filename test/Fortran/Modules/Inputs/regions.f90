! Regions use the constants, variables and types of modules that gfortran alone has compiled.
program regions
  use constants, only: wp, pi, table, root, green, field, view, halo, steps, first, second, part
  use shapes, only: point, origin, circle
  use objects, only: holder, default => second, weights
  use right, only: squares, olds
  implicit none
  type(point) :: p(2)
  type(circle) :: c
  type(holder) :: h
  real, target :: storage(4)
  integer :: i

  allocate (field(0:1, 2), c%radii(2))
  view => storage
  steps = 3
  first = 10
  second = 20
  part = 30
  c%centre%x = 5
  !$acc parallel loop copy(c, c%radii, h)
  do i = 1, 2
    field(:, i) = pi * table(:, i) + aimag(root)
    view(i) = steps + first + second + part + green + lbound(halo, 1) + squares(i + 1)
    p(i) = origin
    p(i)%x = i
    c%radii(i) = c%centre%x + weights(i)
    h%pair(i)%order = default%order + olds(i)%i
  end do
  if (any(abs(field - (pi * table - 2)) > 1e-12_wp)) stop 1
  if (any(storage(:2) /= [68, 73])) stop 2
  if (p(2)%x /= 2 .or. any(p(1)%y /= [2, 3])) stop 3
  if (any(c%radii /= 5 + weights(:2)) .or. any(h%pair%order /= [3, 4])) stop 4
end program
