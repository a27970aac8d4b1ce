// MPI takes the addresses that host_data gives, in messages and in collectives.
// REQUIRES: mpirun
// DEFINE: %{mpirun} = env OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 \
// DEFINE:   mpirun --oversubscribe --mca plm isolated --mca pml ob1 --mca btl self,tcp \
// DEFINE:   --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo
// RUN: env OMPI_CC=gangway-cc mpicc -acc=emulate -O2 -I%S/../Inputs %s -o %t
// RUN: %{mpirun} -n 2 %t && env GANGWAY_ACC_CHECK=1 %{mpirun} -n 2 %t
// NOLINTFILE
#include "check.h"
#include <mpi.h>
#include <stdlib.h>

enum { N = 20000 };

__attribute__((noinline)) static void exchange(double *sent, double *received, int other) {
  MPI_Request requests[2];
  MPI_Irecv(received, N, MPI_DOUBLE, other, 0, MPI_COMM_WORLD, &requests[0]);
  MPI_Isend(sent, N, MPI_DOUBLE, other, 0, MPI_COMM_WORLD, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  int rank, wrong = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  double *u = calloc(2 * N, sizeof *u), total = 0;
#pragma acc data create(u[0:2 * N]) copy(total)
  {
#pragma acc parallel loop reduction(+:total)
    for (int i = 0; i < N; i++) {
      u[i] = i + rank;
      total += rank + 1;
    }
#pragma acc host_data use_device(u, total)
    {
      exchange(u, u + N, 1 - rank);
      MPI_Allreduce(MPI_IN_PLACE, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
      MPI_Bcast(u, N, MPI_DOUBLE, 1, MPI_COMM_WORLD);
    }
#pragma acc parallel loop reduction(+:wrong)
    for (int i = 0; i < N; i++)
      wrong += u[i] != i + 1 || u[N + i] != i + 1 - rank;
  }
  CHECK_EQ(wrong, 0);
  CHECK_EQ(total, 3 * N);
  CHECK_EQ(u[N + 1], 0);
  MPI_Finalize();
}
