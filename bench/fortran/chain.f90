! An equation of state as physicists write it: a region for each formula, and scratch arrays between
! them.
module state
  implicit none
  integer :: cells, repeats
  real(8), allocatable, dimension(:) :: density, strain, energy, pressure, sound, half, guess, drag
contains
  subroutine pressure_of(n, density, energy, pressure)
    integer, intent(in) :: n
    real(8), intent(in) :: density(n), energy(n)
    real(8), intent(out) :: pressure(n)
    integer :: i
    !$acc parallel loop present(density, energy, pressure)
    do i = 1, n
      pressure(i) = max(0.4d0*density(i)*energy(i), 0.15d0)
    end do
  end subroutine

  subroutine advance(n)
    integer, intent(in) :: n
    integer :: i
    !$acc data present(density, strain, energy, pressure, sound) create(half, guess, drag)
    !$acc parallel loop
    do i = 1, n
      half(i) = 0.5d0*energy(i) + 0.25d0*strain(i)*pressure(i)
    end do
    call pressure_of(n, density, half, guess)
    !$acc parallel loop
    do i = 1, n
      drag(i) = merge(0d0, 0.1d0*strain(i)*guess(i), strain(i) > 1)
    end do
    !$acc parallel loop
    do i = 1, n
      energy(i) = 0.3d0 + half(i) + 0.1d0*(guess(i) - drag(i))
    end do
    call pressure_of(n, density, energy, pressure)
    !$acc parallel loop
    do i = 1, n
      sound(i) = sqrt(1.4d0*pressure(i)/density(i))
    end do
    !$acc end data
  end subroutine

  subroutine step() bind(C)
    integer :: r
    do r = 1, repeats
      call advance(cells)
    end do
  end subroutine
end module

program chain
  use harness
  use state
  implicit none
  call measure('chain-large', 2**24, 5)
  call measure('chain-small', 20000, 500)
contains
  subroutine measure(name, n, times)
    character(*), intent(in) :: name
    integer, intent(in) :: n, times
    real(8) :: us
    cells = n
    repeats = times
    allocate (density(n), strain(n), energy(n), pressure(n), sound(n), half(n), guess(n), drag(n))
    call fill(density, int(n, 8), 1)
    call fill(strain, int(n, 8), 2)
    call fill(energy, int(n, 8), 3)
    call fill(pressure, int(n, 8), 4)
    !$acc data copyin(density, strain, energy, pressure) copyout(sound)
    us = time_us(step, 1)/repeats
    !$acc end data
    call report(name//c_null_char, us, checksum(sound, int(n, 8)))
    deallocate (density, strain, energy, pressure, sound, half, guess, drag)
  end subroutine
end program
