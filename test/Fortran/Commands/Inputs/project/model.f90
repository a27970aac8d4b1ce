! This file has no directive, and passes on the names of one that has.
module model
  use state, w => weights
  implicit none
  interface
    module subroutine integrate(total)
      real, intent(out) :: total
    end subroutine
  end interface
  integer, private :: count = 4
contains
  subroutine prepare()
    allocate (w(count))
  end subroutine
end module
