! Extends what objects.f90 defines. A wrong constant gives a kind of -1, which does not compile.
module objects_user
  use objects
  use everything
  implicit none
  integer(merge(4, -1, sum(flat) == 20 .and. doubled(1, 2) == 4 .and. column(2) == 4)) :: k1
  integer(merge(4, -1, assumed(2) == 8 .and. labels(2) == 'rho' .and. weights(2) > 0.6)) :: k2
  integer(merge(4, -1, second%order == 2 .and. second%stencil(1, 2) == 3)) :: k3
  type, extends(euler) :: heun
  contains
    procedure :: run => run_heun
  end type
contains
  subroutine run_heun(self, u, n)
    class(heun), intent(inout) :: self
    integer, intent(in) :: n
    real, intent(inout) :: u(0:n + 1, 2 * n)
    type(holder) :: h
    class(*), pointer :: anything
    procedure(advance), pointer :: p
    call self%euler%run(u, n)
    allocate (h%item, source=self)
    h%pair = [euler(.true.), euler(order=sqrt(4))]
    if (self == second .or. self == 2) u = norm(u(:, 1)) + sqrt(2.0)
    call by_shape(current)
    call by_size(h%pair)
    call by_rank(self, anything)
    call p(h%item, u, n)
    !$acc kernels
    u = k1 + k2 + k3 + self%order + h%pair(2)%stencil(1, 1)
    !$acc end kernels
  end subroutine
end module
