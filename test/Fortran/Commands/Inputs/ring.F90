! Each rank fills an array on its device, passes it to the next rank, and sums the one that arrives.
program ring
#ifdef MODERN
  use mpi_f08
#elif defined(HEADER)
#else
  use mpi
#endif
  use openacc
  implicit none
#ifdef HEADER
  include 'mpif.h'
#endif
  integer, parameter :: n = 6
  integer :: rank, ranks, i, error, total(1)
  logical :: direct
  real(8), allocatable :: cells(:, :)

  call mpi_init(error)
  call mpi_comm_rank(mpi_comm_world, rank, error)
  call mpi_comm_size(mpi_comm_world, ranks, error)
  call acc_set_device_num(mod(rank, acc_get_num_devices(acc_device_nvidia)), acc_device_nvidia)
  direct = command_argument_count() > 0
  allocate (cells(n, 0:1))
  !$acc data create(cells)
  !$acc parallel loop
  do i = 1, n
    cells(i, 0) = merge(i + 10 * rank, 0, rank /= mpi_proc_null)
  end do
  !$acc update self(cells(:, 0)) if(.not. direct)
  !$acc host_data use_device(cells) if(direct)
  call mpi_sendrecv(cells(1, 0), n, mpi_double_precision, mod(rank + 1, ranks), 0, &
                    cells(1, 1), n, mpi_double_precision, mpi_any_source, 0, &
                    mpi_comm_world, mpi_status_ignore, error)
  !$acc end host_data
  !$acc update device(cells(:, 1)) if(.not. direct)
  !$acc kernels copyout(total)
  total = nint(sum(cells(:, 1)))
  !$acc end kernels
  !$acc end data
  if (total(1) /= 21 + 60 * modulo(rank - 1, ranks)) error stop 1
  call mpi_allreduce(mpi_in_place, total, 1, mpi_integer, mpi_sum, mpi_comm_world, error)
  if (rank == 0) print '(a, i0)', 'total = ', total
  call mpi_finalize(error)
end program
