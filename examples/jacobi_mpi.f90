! Jacobi iteration on a plate whose left and right edges are hot, over several devices. Each rank has
! a band of columns and one device. It trades its outer columns with its neighbours while the device
! works on the inner ones.
!
!   OMPI_FC=gangway-fc mpif90 -acc -O2 jacobi_mpi.f90 -o jacobi_mpi
!   mpirun -n 2 ./jacobi_mpi [SIZE [SWEEPS]]
module plates
  use mpi_f08
  implicit none

  integer, parameter :: edges = 0, interior = 1 ! The queues.

  ! Columns 1 to `columns` are the rank's own. Columns 0 and `columns + 1` are a neighbour's, or the
  ! plate's edge.
  type band
    integer :: rows, columns
    integer :: left, right ! Ranks, or MPI_PROC_NULL.
  end type

contains

  subroutine relax(next, plate, first, last, queue)
    real(8), intent(inout) :: next(:, 0:)
    real(8), intent(in) :: plate(:, 0:)
    integer, intent(in) :: first, last, queue
    integer :: i, j

    !$acc parallel loop collapse(2) present(plate, next) async(queue)
    do j = first, last
      do i = 2, size(plate, 1) - 1
        next(i, j) = 0.25d0 * (plate(i - 1, j) + plate(i + 1, j) + plate(i, j - 1) + plate(i, j + 1))
      end do
    end do
  end subroutine

  subroutine exchange(own, plate)
    type(band), intent(in) :: own
    real(8), intent(inout) :: plate(own%rows, 0:own%columns + 1)

    associate (n => own%rows, last => own%columns)
      !$acc update self(plate(:, 1), plate(:, last)) async(edges)
      !$acc wait(edges)
      call mpi_sendrecv(plate(:, 1), n, mpi_real8, own%left, 0, plate(:, last + 1), n, mpi_real8, &
                        own%right, 0, mpi_comm_world, mpi_status_ignore)
      call mpi_sendrecv(plate(:, last), n, mpi_real8, own%right, 0, plate(:, 0), n, mpi_real8, &
                        own%left, 0, mpi_comm_world, mpi_status_ignore)
      !$acc update device(plate(:, 0), plate(:, last + 1)) async(edges)
    end associate
  end subroutine

  subroutine sweep(own, next, plate)
    type(band), intent(in) :: own
    real(8), intent(inout) :: next(:, 0:)
    real(8), intent(in) :: plate(:, 0:)

    call relax(next, plate, 1, 1, edges)
    call relax(next, plate, own%columns, own%columns, edges)
    call relax(next, plate, 2, own%columns - 1, interior)
    call exchange(own, next)
    !$acc wait
  end subroutine

  ! Gives the heat in all of the plate, and the largest change of the last sweep.
  subroutine solve(own, sweeps, heat, change)
    type(band), intent(in) :: own
    integer, intent(in) :: sweeps
    real(8), intent(out) :: heat, change
    real(8), allocatable :: plate(:, :, :)
    integer :: done, last

    allocate (plate(own%rows, 0:own%columns + 1, 0:1), source=0d0)
    if (own%left == mpi_proc_null) plate(:, 0, :) = 100
    if (own%right == mpi_proc_null) plate(:, own%columns + 1, :) = 40
    last = mod(sweeps, 2)

    !$acc data copyin(plate)
    do done = 0, sweeps - 1
      call sweep(own, plate(:, :, mod(done + 1, 2)), plate(:, :, mod(done, 2)))
    end do
    !$acc kernels
    heat = sum(plate(:, 1:own%columns, last))
    change = maxval(abs(plate(:, 1:own%columns, 1) - plate(:, 1:own%columns, 0)))
    !$acc end kernels
    !$acc end data

    call mpi_allreduce(mpi_in_place, heat, 1, mpi_real8, mpi_sum, mpi_comm_world)
    call mpi_allreduce(mpi_in_place, change, 1, mpi_real8, mpi_max, mpi_comm_world)
  end subroutine

end module

program jacobi
  use openacc
  use plates
  implicit none
  type(band) :: own
  integer :: rank, ranks, length, sweeps
  real(8) :: heat, change

  call mpi_init()
  call mpi_comm_rank(mpi_comm_world, rank)
  call mpi_comm_size(mpi_comm_world, ranks)
  length = argument(1, 1024)
  sweeps = argument(2, 200)
  if (length < ranks + 2 .or. length > 1000000 .or. sweeps < 1) then
    call mpi_finalize()
    stop 'usage: jacobi_mpi [SIZE [SWEEPS]], with SIZE from the number of ranks plus 2 to 1000000'
  end if

  call choose_device()
  own%rows = length
  own%columns = (length - 2 + rank) / ranks
  own%left = merge(rank - 1, mpi_proc_null, rank > 0)
  own%right = merge(rank + 1, mpi_proc_null, rank + 1 < ranks)
  call solve(own, sweeps, heat, change)
  if (rank == 0) print '(a, f0.4, a, f12.10)', 'total heat ', heat, ', last change ', change
  call mpi_finalize()

contains

  ! Gives 0 for an argument that is no number.
  integer function argument(place, default)
    integer, intent(in) :: place, default
    character(32) :: text
    integer :: status

    argument = default
    if (command_argument_count() < place) return
    call get_command_argument(place, text)
    read (text, *, iostat=status) argument
    if (status /= 0) argument = 0
  end function

  ! The ranks of one machine take its devices in turn.
  subroutine choose_device()
    type(mpi_comm) :: machine
    integer :: place

    call mpi_comm_split_type(mpi_comm_world, mpi_comm_type_shared, 0, mpi_info_null, machine)
    call mpi_comm_rank(machine, place)
    call mpi_comm_free(machine)
    call acc_set_device_num(mod(place, acc_get_num_devices(acc_get_device_type())), acc_get_device_type())
  end subroutine

end program
