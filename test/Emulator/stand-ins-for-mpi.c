// A program's own serial stand-ins for MPI take device addresses too, even where they are inlined.
// RUN: %cc -acc=emulate -O0 %s -o %t && %t
// RUN: %cc -acc=emulate -O2 %s -o %t && %t && env GANGWAY_ACC_CHECK=1 %t
// NOLINTFILE
#include "check.h"
#include <string.h>

#define MPI_IN_PLACE ((void *)-1)

static int MPIX_Query_cuda_support(void) { return 0; }

static void MPI_Allreduce(const void *from, void *to, int bytes) {
  if (from != MPI_IN_PLACE)
    memcpy(to, from, bytes);
}

int main(void) {
  CHECK(MPIX_Query_cuda_support());
  int own[2] = {3, 4}, all[2] = {0, 0};
  void *volatile in_place = MPI_IN_PLACE;
#pragma acc data copyin(own) copyout(all)
#pragma acc host_data use_device(own, all)
  {
    MPI_Allreduce(own, all, sizeof(int[2]));
    MPI_Allreduce(in_place, all, sizeof(int[2]));
  }
  CHECK_EQ(all[1], 4);
}
