// The CUDA runtime tells a program what OpenACC's routines do.
// RUN: %cxx -acc=emulate -O1 %s -lcudart -o %t
// RUN: env GANGWAY_EMULATOR_DEVICES=2 GANGWAY_EMULATOR_MEMORY=1GB %t
// RUN: env GANGWAY_EMULATOR_DEVICES=2 GANGWAY_EMULATOR_MEMORY=1GB GANGWAY_ACC_CHECK=1 %t
// RUN: env GANGWAY_EMULATOR_DEVICES=0 %t none
// NOLINTFILE
#include "check.h"
#include <cstring>
#include <cuda_runtime.h>
#include <openacc.h>

static void checkDescription() {
  cudaDeviceProp properties;
  CHECK_EQ(cudaGetDeviceProperties(&properties, 1), cudaSuccess);
  CHECK(!strcmp(properties.name, acc_get_property_string(1, acc_device_nvidia, acc_property_name)));
  CHECK_EQ(properties.totalGlobalMem, 1 << 30);
  int value = 0;
  CHECK_EQ(cudaDeviceGetAttribute(&value, cudaDevAttrMultiProcessorCount, 0), cudaSuccess);
  CHECK(value > 0 && value == properties.multiProcessorCount);
  char bus[16];
  CHECK_EQ(cudaDeviceGetPCIBusId(bus, sizeof bus, 1), cudaSuccess);
  CHECK(!strcmp(bus, "0000:02:00.0"));

  CHECK_EQ(cudaGetDeviceProperties(&properties, 2), cudaErrorInvalidDevice);
  CHECK_EQ(cudaPeekAtLastError(), cudaErrorInvalidDevice);
  CHECK_EQ(cudaGetLastError(), cudaErrorInvalidDevice);
  CHECK_EQ(cudaGetLastError(), cudaSuccess);
}

static void checkChoice() {
  int device = -1;
  CHECK_EQ(cudaSetDevice(1), cudaSuccess);
  CHECK(cudaGetDevice(&device) == cudaSuccess && device == 1);
  CHECK_EQ(acc_get_device_num(acc_device_nvidia), 0);
  cudaSetDevice(0);
  acc_set_device_num(1, acc_device_nvidia);
  CHECK(cudaGetDevice(&device) == cudaSuccess && device == 1);
}

static void checkMemory() {
  enum { N = 1000 };
  size_t before = 0, after = 0, total = 0;
  int host[N] = {5}, *data = nullptr;
  CHECK_EQ(cudaMemGetInfo(&before, &total), cudaSuccess);
  CHECK_EQ(cudaMalloc(&data, sizeof host), cudaSuccess);
  cudaMemGetInfo(&after, &total);
  CHECK_EQ(before - after, sizeof host);
  cudaPointerAttributes kind;
  cudaPointerGetAttributes(&kind, data + 1);
  CHECK(kind.type == cudaMemoryTypeDevice && kind.device == 1);
  cudaPointerGetAttributes(&kind, host);
  CHECK_EQ(kind.type, cudaMemoryTypeUnregistered);

  cudaMemset(data, 1, sizeof host);
  cudaMemcpy(data, host, sizeof(int), cudaMemcpyHostToDevice);
#pragma acc parallel loop deviceptr(data) async
  for (int i = 0; i < N; i++)
    data[i]++;
  cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);
  CHECK(host[0] == 6 && host[N - 1] == 0x01010102);
  CHECK_EQ(cudaFree(data), cudaSuccess);

#pragma acc parallel loop copyout(host) async
  for (int i = 0; i < N; i++)
    host[i] = i;
  CHECK_EQ(cudaDeviceSynchronize(), cudaSuccess);
  CHECK_EQ(host[N - 1], N - 1);
}

static void checkHeapLimit() {
  size_t bytes = 0;
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 32 << 20);
  CHECK(cudaDeviceGetLimit(&bytes, cudaLimitMallocHeapSize) == cudaSuccess && bytes == 32 << 20);
  void *block = nullptr;
#pragma acc serial copyout(block)
  block = malloc(bytes / 2);
  CHECK(block);
}

static void checkFlagsAndStreams() {
  const cudaDeviceProp wanted{};
  int device = -1, result = 0;
  unsigned flags = 0;
  CHECK(cudaChooseDevice(&device, &wanted) == cudaSuccess && device == 0);
  CHECK_EQ(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync), cudaSuccess);
  CHECK(cudaGetDeviceFlags(&flags) == cudaSuccess && (flags & cudaDeviceScheduleBlockingSync));
#pragma acc serial copyout(result) async(1)
  result = 7;
  CHECK_EQ(cudaStreamSynchronize(static_cast<cudaStream_t>(acc_get_cuda_stream(1))), cudaSuccess);
  CHECK_EQ(result, 7);
}

int main(int argc, char **) {
  int count = -1;
  CHECK_EQ(cudaGetDeviceCount(&count), argc > 1 ? cudaErrorNoDevice : cudaSuccess);
  CHECK_EQ(count, argc > 1 ? 0 : 2);
  if (count == 0)
    return 0;
  checkDescription();
  checkChoice();
  checkMemory();
  checkHeapLimit();
  checkFlagsAndStreams();
}
