! The interfaces of harness.c.
module harness
  use iso_c_binding
  implicit none

  interface
    real(c_double) function time_us(step, calls) bind(C, name='harness_time')
      import
      interface
        subroutine step() bind(C)
        end subroutine
      end interface
      integer(c_int), value :: calls
    end function

    subroutine fill(a, n, seed) bind(C, name='harness_fill')
      import
      real(c_double), intent(out) :: a(*)
      integer(c_size_t), value :: n
      integer(c_int), value :: seed
    end subroutine

    real(c_double) function checksum(a, n) bind(C, name='harness_sum')
      import
      real(c_double), intent(in) :: a(*)
      integer(c_size_t), value :: n
    end function

    subroutine report(name, us, total) bind(C, name='harness_report')
      import
      character(kind=c_char), intent(in) :: name(*)
      real(c_double), value :: us, total
    end subroutine
  end interface
end module
