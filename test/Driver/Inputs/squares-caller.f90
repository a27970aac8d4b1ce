program caller
  use iso_c_binding, only: c_int
  implicit none
  interface
    integer(c_int) function sum_of_squares(n) bind(c)
      import :: c_int
      integer(c_int), value :: n
    end function
  end interface
  print '(a, i0)', 'sum = ', sum_of_squares(10)
end program
