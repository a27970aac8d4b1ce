// With -cuda, a `__device__` variable lives on the device, a `__device__` function may be in another
// file, and Thrust's headers are found.
// REQUIRES: cuda-libraries
// NOLINTFILE
// RUN: %cxx -acc=emulate -cuda -DOTHER -c %s -o %t.o
// RUN: %cxx -acc=emulate -cuda -I%S/../Inputs %s %t.o -o %t && %t
// RUN: %cxx -acc=gpu -cuda -DOTHER -c %s -o %t.o
// RUN: %build-dir/libexec/gangway/nvc++ -acc=gpu -cuda -I%S/../Inputs -Werror %s %t.o -o %t
// RUN: %if gpu %{ %t %}
#ifdef OTHER
__constant__ int taps[3] = {1, 2, 3};
__host__ __device__ int tap(int i) { return taps[i]; }
#else
#include "check.h"
#include <cuda_runtime.h>
#include <thrust/complex.h>

extern __constant__ int taps[3];
__device__ int tap(int i);
__device__ int total = 100;
static __device__ void add(int value) { atomicAdd(&total, value); }

#define BOTH __host__ __device__

int main() {
  const int last = 30;
  int sum = 0;
  CHECK_EQ(cudaMemcpyToSymbol(taps, &last, sizeof last, 2 * sizeof last), cudaSuccess);
  CHECK_EQ(cudaMemcpyToSymbol(taps, &last, sizeof last, sizeof taps), cudaErrorInvalidValue);
  CHECK_EQ(cudaMemcpyToSymbol(sum, &last, sizeof last), cudaErrorInvalidSymbol);
#pragma acc parallel loop
  for (int i = 0; i < 3; i++)
    add(int(thrust::norm(thrust::complex<float>(tap(i), 1))));
  const auto one = [=] BOTH() { return [] __device__(int i) { return i; }(1); };
#pragma acc serial
  total += one();
  CHECK_EQ(cudaMemcpyFromSymbol(&sum, total, sizeof sum), cudaSuccess);
  CHECK_EQ(sum, 100 + 2 + 5 + 901 + 1);
}
#endif
