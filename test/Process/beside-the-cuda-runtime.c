// A program with CUDA calls of its own, on the real driver. BesideCudaTest.cpp has the same cases
// for the mock driver. NOLINTFILE
// REQUIRES: nvcc
// RUN: %cc -acc=gpu -cuda %s -o %t
// RUN: %if gpu %{ %t block && %t streams && %t reset && %t reset-in-region %}
// RUN: %if gpu %{ env GANGWAY_ACC_TIME=1 %t reset 2>&1 | grep 'Accelerator Kernel Timing' %}
// RUN: %if gpu %{ not %t lost 2>&1 | grep 'error: the program has reset the GPU' %}
#include "check.h"
#include <cuda_runtime_api.h>
#include <openacc.h>
#include <string.h>
#include <unistd.h>

enum { N = 10000 };
static int x[N], y[N], z[N];

static void add_one(int *a, int queue) {
#pragma acc parallel loop copy(a[0:N]) async(queue)
  for (int i = 0; i < N; i++)
    a[i]++;
}

static void linger(void *unused) { usleep(100000); }

static void check_deleted_block_outlives_a_copy(cudaStream_t stream) {
  x[5] = 1, y[5] = 2;
#pragma acc enter data copyin(x) create(z)
  add_one(y, 2);
#pragma acc wait
#pragma acc host_data use_device(x, z)
  {
    cudaLaunchHostFunc(stream, linger, NULL);
    cudaMemcpyAsync(z, x, sizeof x, cudaMemcpyDeviceToDevice, stream);
  }
#pragma acc exit data delete(x) async(1)
#pragma acc enter data copyin(y) async(2)
#pragma acc wait
#pragma acc exit data copyout(z) delete(y)
  CHECK_EQ(z[5], 1);
}

static cudaStream_t adopt_new_stream(int queue) {
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) == cudaSuccess);
  acc_set_cuda_stream(queue, stream);
  return stream;
}

static void check_queue_follows_the_programs_stream(void) {
  cudaStream_t stream = adopt_new_stream(1);
  x[5] = 7, z[5] = 0;
#pragma acc data copyin(x) copy(z)
  {
#pragma acc host_data use_device(x, z)
    {
      cudaLaunchHostFunc(stream, linger, NULL);
      cudaMemcpyAsync(z, x, sizeof x, cudaMemcpyDeviceToDevice, stream);
    }
    cudaStreamDestroy(stream);
#pragma acc wait async(2)
    add_one(z, 2);
#pragma acc wait(2)
  }
  CHECK_EQ(z[5], 8);
}

static void check_destroyed_streams(void) {
  for (int round = 1; round <= 20; round++) {
    cudaStream_t stream = adopt_new_stream(1);
    add_one(x, 1);
    cudaStreamSynchronize(stream);
    cudaStreamDestroy(stream);
    CHECK_EQ(x[N - 1], round);
#pragma acc data copy(y)
    add_one(y, acc_async_sync);
  }
#pragma acc wait
  acc_shutdown(acc_device_nvidia);
}

static void check_resets(void) {
  for (int round = 1; round <= 3; round++) {
    add_one(x, 1);
    acc_wait(1);
    CHECK(cudaDeviceReset() == cudaSuccess);
    // CUDA's runtime starts the context again, under the same handle.
    if (round == 2)
      CHECK(cudaFree(NULL) == cudaSuccess);
    CHECK_EQ(x[0], round);
  }
}

int main(int count, char **words) {
  if (!strcmp(words[1], "block")) {
    check_deleted_block_outlives_a_copy(acc_get_cuda_stream(1));
    check_deleted_block_outlives_a_copy(adopt_new_stream(1));
    check_queue_follows_the_programs_stream();
  } else if (!strcmp(words[1], "streams")) {
    check_destroyed_streams();
    int *own = NULL;
    CHECK(cudaMalloc((void **)&own, 8) == cudaSuccess);
  } else if (!strcmp(words[1], "reset")) {
    check_resets();
  } else if (!strcmp(words[1], "reset-in-region")) {
#pragma acc data copyin(x)
    cudaDeviceReset();
    add_one(x, acc_async_sync);
    CHECK_EQ(x[0], 1);
  } else {
#pragma acc enter data copyin(x)
    cudaDeviceReset();
#pragma acc exit data copyout(x)
  }
}
