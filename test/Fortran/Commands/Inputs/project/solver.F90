! A submodule, whose region reads a private variable of its parent.
#include "offset.h"
submodule (model) solver
  implicit none
contains
  module procedure integrate
    integer :: i
    total = 0
    !$acc parallel loop reduction(+:total)
    do i = 1, count
      total = total + weighted(i) + OFFSET
    end do
  end procedure
end submodule
