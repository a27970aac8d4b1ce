// Jacobi iteration on a plate whose top and bottom edges are hot, over several devices. Each rank
// has a band of rows and one device. It trades its outer rows with its neighbours while the device
// works on the inner ones.
//
//   OMPI_CC=gangway-cc mpicc -acc -O2 jacobi_mpi.c -o jacobi_mpi
//   mpirun -n 2 ./jacobi_mpi [SIZE [SWEEPS]]
#include <math.h>
#include <mpi.h>
#include <openacc.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

enum { EDGES, INTERIOR }; // The queues.

// Rows 1 to `rows` are the rank's own. Rows 0 and `rows + 1` are a neighbour's, or the plate's
// edge.
typedef struct {
  long rows, columns;
  int above, below; // Ranks, or MPI_PROC_NULL.
} band;

// Whether MPI can send from the device's memory. Only a real GPU has a CUDA context.
static bool mpi_is_cuda_aware(void) {
#if defined(MPIX_CUDA_AWARE_SUPPORT) && MPIX_CUDA_AWARE_SUPPORT
  return MPIX_Query_cuda_support() && acc_get_current_cuda_context();
#else
  return false;
#endif
}

// The ranks of one machine take its devices in turn.
static void choose_device(void) {
  MPI_Comm machine = MPI_COMM_NULL;
  int rank = 0;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, &rank);
  MPI_Comm_free(&machine);
  acc_device_t type = acc_get_device_type();
  acc_set_device_num(rank % acc_get_num_devices(type), type);
}

static void relax(double *restrict next, const double *restrict plate, long n, long first,
                  long last, int queue) {
#pragma acc parallel loop collapse(2) present(plate, next) async(queue)
  for (long j = first; j <= last; j++)
    for (long i = 1; i < n - 1; i++) {
      long at = j * n + i;
      next[at] = 0.25 * (plate[at - 1] + plate[at + 1] + plate[at - n] + plate[at + n]);
    }
}

// `plate` is in the host's memory or the device's.
static void send_and_receive(band own, double *plate) {
  long n = own.columns;
  MPI_Sendrecv(plate + n, (int)n, MPI_DOUBLE, own.above, 0, plate + (own.rows + 1) * n, (int)n,
               MPI_DOUBLE, own.below, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Sendrecv(plate + own.rows * n, (int)n, MPI_DOUBLE, own.below, 0, plate, (int)n, MPI_DOUBLE,
               own.above, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void exchange(band own, double *plate, bool direct) {
  long n = own.columns, rows = own.rows;
#pragma acc update self(plate[n:n], plate[rows * n:n]) async(EDGES) if (!direct)
#pragma acc wait(EDGES)
#pragma acc host_data use_device(plate) if (direct)
  send_and_receive(own, plate);
#pragma acc update device(plate[0:n], plate[(rows + 1) * n:n]) async(EDGES) if (!direct)
}

static void sweep(band own, double *next, const double *plate, bool direct) {
  relax(next, plate, own.columns, 1, 1, EDGES);
  relax(next, plate, own.columns, own.rows, own.rows, EDGES);
  relax(next, plate, own.columns, 2, own.rows - 1, INTERIOR);
  exchange(own, next, direct);
#pragma acc wait
}

static void report(band own, const double *plate, const double *before, int rank) {
  long n = own.columns, end = (own.rows + 1) * n;
  double heat = 0, change = 0;
#pragma acc parallel loop present(plate, before) reduction(+:heat) reduction(max:change)
  for (long at = n; at < end; at++) {
    heat += plate[at];
    change = fmax(change, fabs(plate[at] - before[at]));
  }
  MPI_Allreduce(MPI_IN_PLACE, &heat, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  if (rank == 0)
    printf("total heat %.4f, last change %.10f\n", heat, change);
}

static void solve(band own, long sweeps, int rank) {
  long n = own.columns, cells = (own.rows + 2) * n;
  double *storage = calloc(2 * cells, sizeof *storage);
  if (!storage) {
    perror("calloc");
    MPI_Abort(MPI_COMM_WORLD, 1);
    return;
  }
  double *plates[] = {storage, storage + cells};
  for (long i = 0; i < n; i++) {
    plates[0][i] = plates[1][i] = own.above == MPI_PROC_NULL ? 100 : 0;
    plates[0][cells - n + i] = plates[1][cells - n + i] = own.below == MPI_PROC_NULL ? 40 : 0;
  }
#pragma acc data copyin(storage[0:2 * cells])
  {
    bool direct = mpi_is_cuda_aware();
    for (long done = 0; done < sweeps; done++)
      sweep(own, plates[(done + 1) % 2], plates[done % 2], direct);
    report(own, plates[sweeps % 2], plates[(sweeps + 1) % 2], rank);
  }
  free(storage);
}

int main(int argc, char **argv) {
  int rank = 0, ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  long size = argc > 1 ? strtol(argv[1], NULL, 10) : 1024;
  long sweeps = argc > 2 ? strtol(argv[2], NULL, 10) : 200;
  bool is_valid = size >= ranks + 2 && size <= 1000000 && sweeps > 0;
  if (is_valid) {
    choose_device();
    long inner = size - 2;
    band own = {.rows = inner * (rank + 1) / ranks - inner * rank / ranks,
                .columns = size,
                .above = rank > 0 ? rank - 1 : MPI_PROC_NULL,
                .below = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL};
    solve(own, sweeps, rank);
  } else if (rank == 0) {
    fprintf(stderr, "usage: %s [SIZE [SWEEPS]], with SIZE from %d to 1000000\n", argv[0],
            ranks + 2);
  }
  MPI_Finalize();
  return !is_valid;
}
