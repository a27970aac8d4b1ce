// Answers the CUDA runtime's queries for the emulated device, and its plain calls for memory.
//
// lib/Toolchain/EmulateLibraries.cpp turns a call of `cudaGetDevice` into one of
// `gangway_emulated_cudaGetDevice`. The functions go through OpenACC's own routines, so that both
// interfaces tell a program the same.
#include "core/Device.h"
#include "emulator/Launch.h"

#include <algorithm>
#include <cstdio>
#include <cuda_runtime_api.h>
#include <openacc.h>
#include <utility>

#define PREFIXED(Name) gangway_emulated_##Name
#define EMULATED(Name) PREFIXED(Name)

#define GANGWAY_CUDA_FUNCTION(Name) extern "C" decltype(Name) EMULATED(Name);
#include "gangway/emulator/cuda_runtime.def"

using namespace gangway::emulator;

namespace {

constinit thread_local cudaError_t LastError = cudaSuccess;

/// CUDA's defaults, by cudaLimit. The emulated device only needs to be told of the heap's.
constinit std::atomic<std::size_t> Limits[] = {1024, std::size_t{1} << 20, DefaultHeapBytes};

/// They say how the host waits, which changes nothing here.
constinit std::atomic<unsigned> DeviceFlags = cudaDeviceMapHost;

cudaError_t failWith(cudaError_t Error) { return LastError = Error; }

int deviceCount() { return acc_get_num_devices(acc_device_nvidia); }

/// As on a GPU, cudaSetDevice leaves OpenACC's device alone, while choosing that changes CUDA's
/// too.
struct Choice {
  int OfCuda = 0, OfOpenAcc = -1;
};
constinit thread_local Choice Chosen;

int currentDevice() {
  const int OfOpenAcc = acc_get_device_num(acc_device_nvidia);
  if (OfOpenAcc != Chosen.OfOpenAcc)
    Chosen = {OfOpenAcc, OfOpenAcc};
  return Chosen.OfCuda;
}

/// Makes Device the one that OpenACC's routines use, for as long as this lives.
class DeviceScope {
public:
  explicit DeviceScope(int Device) { acc_set_device_num(Device, acc_device_nvidia); }
  ~DeviceScope() {
    acc_set_device_num(OuterNumber, acc_device_nvidia);
    acc_set_device_type(OuterType);
  }
  DeviceScope(const DeviceScope &) = delete;
  DeviceScope &operator=(const DeviceScope &) = delete;

private:
  const acc_device_t OuterType = acc_get_device_type();
  const int OuterNumber = acc_get_device_num(acc_device_nvidia);
};

cudaError_t checkDevice(int Device) {
  if (deviceCount() == 0)
    return failWith(cudaErrorNoDevice);
  return Device >= 0 && Device < deviceCount() ? cudaSuccess : failWith(cudaErrorInvalidDevice);
}

template <typename T> cudaError_t answer(T *Result, const T &Value) {
  if (!Result)
    return failWith(cudaErrorInvalidValue);
  *Result = Value;
  return cudaSuccess;
}

bool isOnDevice(const void *Address) { return (toInteger(Address) & DeviceBit) != 0; }

/// The limits are those of compute capability 8.0, which are the ones that launches are held to.
cudaDeviceProp propertiesOf(int Device) {
  const gangway::runtime::DeviceProperties Own = gangway_emulator_platform()->describe(Device);
  cudaDeviceProp Result{};
  std::snprintf(Result.name, sizeof Result.name, "%s", Own.Name.c_str());
  Result.uuid.bytes[0] = static_cast<char>(Device + 1);
  Result.pciBusID = Device + 1;
  Result.major = 8;
  Result.totalGlobalMem = Own.TotalMemory;
  Result.totalConstMem = std::size_t{64} << 10;
  Result.multiProcessorCount = static_cast<int>(Own.Multiprocessors);
  Result.maxThreadsPerMultiProcessor = static_cast<int>(Own.ThreadsPerMultiprocessor);
  Result.maxBlocksPerMultiProcessor = BlocksPerMultiprocessor;
  Result.sharedMemPerBlock = Result.sharedMemPerBlockOptin = MaxDynamicSharedBytes;
  Result.sharedMemPerMultiprocessor = MaxDynamicSharedBytes * BlocksPerMultiprocessor;
  Result.regsPerBlock = Result.regsPerMultiprocessor = 64 << 10;
  Result.warpSize = 32;
  Result.maxThreadsPerBlock = Result.maxThreadsDim[0] = Result.maxThreadsDim[1] = MaxBlockThreads;
  Result.maxThreadsDim[2] = 64;
  std::ranges::copy(MaxGrid, Result.maxGridSize);
  Result.unifiedAddressing = Result.canMapHostMemory = Result.concurrentKernels = 1;
  Result.managedMemory = Result.concurrentManagedAccess = Result.asyncEngineCount = 1;
  return Result;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.

cudaError_t EMULATED(cudaGetLastError)() { return std::exchange(LastError, cudaSuccess); }
cudaError_t EMULATED(cudaPeekAtLastError)() { return LastError; }
cudaError_t EMULATED(cudaDriverGetVersion)(int *Version) { return answer(Version, CUDART_VERSION); }
cudaError_t EMULATED(cudaRuntimeGetVersion)(int *Version) {
  return answer(Version, CUDART_VERSION);
}

cudaError_t EMULATED(cudaGetDeviceCount)(int *Count) {
  const cudaError_t Error = answer(Count, deviceCount());
  return Error ? Error : checkDevice(0);
}

cudaError_t EMULATED(cudaGetDevice)(int *Device) {
  const cudaError_t Error = checkDevice(0);
  return Error ? Error : answer(Device, currentDevice());
}

cudaError_t EMULATED(cudaSetDevice)(int Device) {
  const cudaError_t Error = checkDevice(Device);
  if (!Error)
    Chosen = {Device, acc_get_device_num(acc_device_nvidia)};
  return Error;
}

/// All devices are alike.
cudaError_t EMULATED(cudaChooseDevice)(int *Device, const cudaDeviceProp * /*Wanted*/) {
  const cudaError_t Error = checkDevice(0);
  return Error ? Error : answer(Device, 0);
}

cudaError_t EMULATED(cudaGetDeviceFlags)(unsigned *Flags) {
  return answer(Flags, DeviceFlags.load());
}

cudaError_t EMULATED(cudaSetDeviceFlags)(unsigned Flags) {
  DeviceFlags = Flags | cudaDeviceMapHost;
  return checkDevice(0);
}

cudaError_t EMULATED(cudaGetDeviceProperties)(cudaDeviceProp *Properties, int Device) {
  const cudaError_t Error = checkDevice(Device);
  return Error ? Error : answer(Properties, propertiesOf(Device));
}

/// What the emulated device does not have, such as a texture unit, counts as 0.
cudaError_t EMULATED(cudaDeviceGetAttribute)(int *Value, cudaDeviceAttr Wanted, int Device) {
  if (const cudaError_t Error = checkDevice(Device))
    return Error;
  const cudaDeviceProp All = propertiesOf(Device);
  constexpr int Kilohertz = 1'000'000; // Programs divide by a clock rate.
  const std::map<cudaDeviceAttr, std::size_t> Known = {
      {cudaDevAttrAsyncEngineCount, All.asyncEngineCount},
      {cudaDevAttrCanMapHostMemory, All.canMapHostMemory},
      {cudaDevAttrClockRate, Kilohertz},
      {cudaDevAttrComputeCapabilityMajor, All.major},
      {cudaDevAttrComputeCapabilityMinor, All.minor},
      {cudaDevAttrConcurrentKernels, All.concurrentKernels},
      {cudaDevAttrConcurrentManagedAccess, All.concurrentManagedAccess},
      {cudaDevAttrManagedMemory, All.managedMemory},
      {cudaDevAttrMaxBlockDimX, All.maxThreadsDim[0]},
      {cudaDevAttrMaxBlockDimY, All.maxThreadsDim[1]},
      {cudaDevAttrMaxBlockDimZ, All.maxThreadsDim[2]},
      {cudaDevAttrMaxBlocksPerMultiprocessor, All.maxBlocksPerMultiProcessor},
      {cudaDevAttrMaxGridDimX, All.maxGridSize[0]},
      {cudaDevAttrMaxGridDimY, All.maxGridSize[1]},
      {cudaDevAttrMaxGridDimZ, All.maxGridSize[2]},
      {cudaDevAttrMaxRegistersPerBlock, All.regsPerBlock},
      {cudaDevAttrMaxRegistersPerMultiprocessor, All.regsPerMultiprocessor},
      {cudaDevAttrMaxSharedMemoryPerBlock, All.sharedMemPerBlock},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, All.sharedMemPerBlockOptin},
      {cudaDevAttrMaxSharedMemoryPerMultiprocessor, All.sharedMemPerMultiprocessor},
      {cudaDevAttrMaxThreadsPerBlock, All.maxThreadsPerBlock},
      {cudaDevAttrMaxThreadsPerMultiProcessor, All.maxThreadsPerMultiProcessor},
      {cudaDevAttrMemoryClockRate, Kilohertz},
      {cudaDevAttrMultiProcessorCount, All.multiProcessorCount},
      {cudaDevAttrPciBusId, All.pciBusID},
      {cudaDevAttrTotalConstantMemory, All.totalConstMem},
      {cudaDevAttrUnifiedAddressing, All.unifiedAddressing},
      {cudaDevAttrWarpSize, All.warpSize}};
  if (Wanted <= 0 || Wanted >= cudaDevAttrMax)
    return failWith(cudaErrorInvalidValue);
  const auto Found = Known.find(Wanted);
  return answer(Value, Found == Known.end() ? 0 : static_cast<int>(Found->second));
}

cudaError_t EMULATED(cudaDeviceGetPCIBusId)(char *Text, int Length, int Device) {
  if (const cudaError_t Error = checkDevice(Device))
    return Error;
  if (!Text || Length <= 0)
    return failWith(cudaErrorInvalidValue);
  std::snprintf(Text, Length, "0000:%02X:00.0", propertiesOf(Device).pciBusID);
  return cudaSuccess;
}

/// A kernel may not touch another emulated device's memory.
cudaError_t EMULATED(cudaDeviceCanAccessPeer)(int *Can, int Device, int Peer) {
  const cudaError_t Error = std::max(checkDevice(Device), checkDevice(Peer));
  return Error ? Error : answer(Can, 0);
}

cudaError_t EMULATED(cudaMemGetInfo)(size_t *Free, size_t *Total) {
  if (const cudaError_t Error = checkDevice(0))
    return Error;
  const auto Property = [](acc_device_property_t Which) {
    return acc_get_property(currentDevice(), acc_device_nvidia, Which);
  };
  if (Free)
    *Free = Property(acc_property_free_memory);
  if (Total)
    *Total = Property(acc_property_memory);
  return cudaSuccess;
}

cudaError_t EMULATED(cudaDeviceGetLimit)(size_t *Value, cudaLimit Which) {
  return Which < std::size(Limits) ? answer(Value, Limits[Which].load())
                                   : failWith(cudaErrorUnsupportedLimit);
}

cudaError_t EMULATED(cudaDeviceSetLimit)(cudaLimit Which, size_t Value) {
  if (Which >= std::size(Limits))
    return failWith(cudaErrorUnsupportedLimit);
  Limits[Which] = Value;
  if (Which == cudaLimitMallocHeapSize)
    DeviceHeap::LeastLimit = std::max<std::size_t>(DeviceHeap::LeastLimit, Value);
  return cudaSuccess;
}

cudaError_t EMULATED(cudaPointerGetAttributes)(cudaPointerAttributes *Attributes,
                                               const void *Pointer) {
  cudaPointerAttributes Result{};
  Result.type = cudaMemoryTypeUnregistered;
  Result.device = cudaInvalidDeviceId;
  if (!isOnDevice(Pointer))
    Result.hostPointer = const_cast<void *>(Pointer);
  if (const std::optional<Region> Found = AddressSpace::get().find(toInteger(Pointer));
      Found && Found->Kind != Space::Module) {
    Result.type = Found->isOnDevice()            ? cudaMemoryTypeDevice
                  : Found->Kind == Space::Pinned ? cudaMemoryTypeHost
                                                 : cudaMemoryTypeManaged;
    Result.device = static_cast<int>(Found->Owner);
    Result.devicePointer = const_cast<void *>(Pointer);
  }
  return answer(Attributes, Result);
}

cudaError_t EMULATED(cudaDeviceSynchronize)() {
  const cudaError_t Error = checkDevice(0);
  if (!Error)
    acc_wait_all_device(currentDevice());
  return Error;
}

/// Waiting for the other queues too is allowed, although it hides a missing wait for them.
cudaError_t EMULATED(cudaStreamSynchronize)(cudaStream_t /*Stream*/) {
  return EMULATED(cudaDeviceSynchronize)();
}

/// The device keeps its data, so a program that uses that after a reset is not caught.
cudaError_t EMULATED(cudaDeviceReset)() { return EMULATED(cudaDeviceSynchronize)(); }

cudaError_t EMULATED(cudaMalloc)(void **Result, size_t Bytes) {
  if (const cudaError_t Error = checkDevice(0))
    return Error;
  if (!Result)
    return failWith(cudaErrorInvalidValue);
  const DeviceScope Scope(currentDevice());
  *Result = acc_malloc(Bytes);
  return *Result || Bytes == 0 ? cudaSuccess : failWith(cudaErrorMemoryAllocation);
}

cudaError_t EMULATED(cudaFree)(void *Address) {
  if (const cudaError_t Error = EMULATED(cudaDeviceSynchronize)(); Error || !Address)
    return Error;
  const std::optional<Region> Found = AddressSpace::get().find(toInteger(Address));
  if (!Found || Found->Kind != Space::Device)
    return failWith(cudaErrorInvalidValue);
  const DeviceScope Scope(static_cast<int>(Found->Owner));
  acc_free(Address);
  return cudaSuccess;
}

/// CUDA's default stream, which this and cudaMemset use, runs after the work of all queues.
cudaError_t EMULATED(cudaMemcpy)(void *To, const void *From, size_t Bytes,
                                 cudaMemcpyKind /*Kind*/) {
  if (const cudaError_t Error = EMULATED(cudaDeviceSynchronize)())
    return Error;
  const DeviceScope Scope(currentDevice());
  void *Source = const_cast<void *>(From);
  if (isOnDevice(To))
    (isOnDevice(From) ? acc_memcpy_device : acc_memcpy_to_device)(To, Source, Bytes);
  else if (isOnDevice(From))
    acc_memcpy_from_device(To, Source, Bytes);
  else
    std::memcpy(To, From, Bytes);
  return cudaSuccess;
}

cudaError_t EMULATED(cudaMemset)(void *Address, int Value, size_t Bytes) {
  if (Bytes == 0)
    return cudaSuccess;
  const std::optional<Region> Found = AddressSpace::get().find(toInteger(Address));
  if (!Found || !Found->holds(toInteger(Address), Bytes))
    return failWith(cudaErrorInvalidValue);
  const std::vector<char> Filled(Bytes, static_cast<char>(Value));
  return EMULATED(cudaMemcpy)(Address, Filled.data(), Bytes, cudaMemcpyDefault);
}

// NOLINTEND(readability-identifier-naming)
