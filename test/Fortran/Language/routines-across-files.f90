! Regions call the module procedures and the external procedures of another file.
! RUN: %check-run %S/Inputs/physics.f90 %s
program routines_across_files
  use constants, only: wp, g => gravity, levels, weights
  use physics, energy => potential
  implicit none
  real(wp) :: a(0:5, 3), b(4, 3)
  integer :: j, k
  integer, external :: clipped
  !$acc routine(axpy) seq
  !$acc routine(clipped) seq

  g = 8
  allocate (levels(0:5))
  levels = [(k * k + 1, k = 0, 5)]
  !$acc update device(g, levels)
  !$acc parallel loop gang
  do j = 1, 3
    !$acc loop vector
    do k = 0, 5
      a(k, j) = j * energy(k)
    end do
    call smooth(b(:, j), a(:, j))
  end do
  if (any(b /= reshape([((j * (8 * k * k + 4), k = 1, 4), j = 1, 3)], [4, 3]))) error stop 1

  deallocate (levels)
  allocate (levels(2:4))
  levels = [1, 2, 4]
  !$acc update device(levels)
  !$acc parallel loop
  do j = 1, 3
    b(:, j) = 0
    call axpy(clipped(j), energy(j + 1) + weights(j - 2), a(1, 1), b(2, j))
  end do
  if (any(b /= reshape([0, 2, 0, 0, 0, 68, 272, 0, 0, 194, 776, 0], [4, 3]))) error stop 2
end program
