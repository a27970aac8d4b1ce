! Entities that arrive through two modules, generic interfaces that each of those extends, and
! entities that cannot be declared beside ones that can.
module base
  use iso_c_binding
  use ieee_arithmetic
  use iso_fortran_env, only: wp => real64
  implicit real(8) (a-h, o-z)
  private :: show_integer
  parameter (zero_below = -0d0)
  real, parameter :: infinity = transfer(2139095040, 1.0)
  real(10), parameter :: tenth = 0.1_10
  integer, parameter :: squares(300) = [(i**2, i = 1, 300)]
  character(kind=4, len=*), parameter :: wide = char(9731, 4)
  character(*), parameter :: alphabet = 'abcdefghijklmnopqrstuvwxyz', piece = alphabet(2:4)
  intrinsic :: erf
  enum, bind(C)
    enumerator :: low
  end enum
  type, bind(C) :: record
    type(c_ptr) :: address = c_null_ptr
    type(c_funptr) :: code = c_null_funptr
    character(c_char) :: tag(4)
  end type
  type old
    sequence
    integer :: i
    character(3) :: s = 'x'
  end type
  type(old), parameter :: olds(2) = [old(1), old(2, 'yz')]
  type node
    type(tree), pointer :: owner
    type(node), allocatable :: children(:)
    character(:), allocatable :: label
    type(ieee_class_type) :: kind_of = ieee_quiet_nan
    type(old) :: partly_set
  contains
    procedure, private :: print_node, copy_node, joined
    generic :: write(formatted) => print_node
    generic :: assignment(=) => copy_node
    generic :: operator(.with.) => joined
  end type
  type hooks
    procedure(real), pointer, nopass :: plain
    procedure(sin), pointer, nopass :: wave
  end type
  type tree
    type(node) :: root
  end type
  type matrix(k)
    integer, kind :: k
    real(k) :: x
  end type
  type(matrix(4)) :: parameterized
  interface show
    module procedure show_integer
  end interface
  interface write(formatted)
    module procedure print_tree
  end interface
  interface
    module subroutine elsewhere(x)
      class(*), intent(in), optional :: x(:)
    end subroutine
    integer(c_size_t) function length(s) bind(C, name='strlen')
      import
      character(c_char) :: s(*)
    end function
  end interface
contains
  subroutine show_integer(i)
  end subroutine
  subroutine print_node(self, unit, iotype, sizes, iostat, iomsg)
    class(node), intent(in) :: self
    integer, intent(in) :: unit, sizes(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    iostat = 0
  end subroutine
  subroutine print_tree(self, unit, iotype, sizes, iostat, iomsg)
    class(tree), intent(in) :: self
    integer, intent(in) :: unit, sizes(:)
    character(*), intent(in) :: iotype
    integer, intent(out) :: iostat
    character(*), intent(inout) :: iomsg
    iostat = 0
  end subroutine
  impure elemental subroutine copy_node(a, b)
    class(node), intent(inout) :: a
    integer, intent(in) :: b
  end subroutine
  function joined(a, b)
    class(node), intent(in) :: a, b
    class(node), allocatable :: joined
  end function
  function per_child(a, n)
    class(node), intent(in) :: a
    integer(8), intent(in) :: n
    dimension per_child(size(a%children) + n, merge(1, 2, n > 0 .and. .not. n == 3))
    per_child = 0
  end function
  function pick(f)
    procedure(show_integer), pointer :: pick
    procedure(show_integer), pointer, intent(in) :: f
    pick => f
  end function
  function row(a) result(p)
    real, target, contiguous :: a(:, :)
    real, pointer :: p(:)
    p => a(:, 1)
  end function
  subroutine sweep(a, b, nodes, n, m)
    dimension a(n, m), b(0:n + 1)
    class(node) :: nodes(n)
    entry sweep_again(n)
  end subroutine
end module

module left
  use base
  interface show
    module procedure show_real
  end interface
contains
  subroutine show_real(x)
  end subroutine
end module

module right
  use base, branch => tree
  type, extends(branch) :: forest
    integer :: count = 0
  end type
  interface show
    module procedure show_node
  end interface
contains
  subroutine show_node(x)
    type(node) :: x
  end subroutine
end module
