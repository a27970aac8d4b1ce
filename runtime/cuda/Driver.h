// The CUDA driver's functions, found with dlopen so that a program starts where there is no GPU.
#pragma once

#include "core/Device.h"

#include <cuda.h>
#include <string>

namespace gangway::runtime {

// cuda.h turns some of these names into versioned ones, all of which CUDA 11 drivers have.
// clang-format off
#define GANGWAY_DRIVER_FUNCTIONS(X) \
  X(cuCtxGetCurrent) X(cuCtxGetLimit) X(cuCtxSetCurrent) X(cuCtxSetLimit) \
  X(cuCtxSynchronize) X(cuDeviceGet) \
  X(cuDeviceGetAttribute) X(cuDeviceGetCount) X(cuDeviceGetName) X(cuDevicePrimaryCtxRelease) \
  X(cuDevicePrimaryCtxRetain) X(cuDeviceTotalMem) X(cuDriverGetVersion) X(cuEventCreate) \
  X(cuEventDestroy) X(cuEventQuery) X(cuEventRecord) X(cuEventSynchronize) X(cuFuncGetAttribute) \
  X(cuFuncSetAttribute) X(cuGetErrorName) X(cuGetErrorString) X(cuInit) X(cuLaunchHostFunc) \
  X(cuLaunchKernel) X(cuMemAlloc) X(cuMemAllocManaged) X(cuMemFree) X(cuMemFreeHost) \
  X(cuMemGetInfo) X(cuMemHostAlloc) X(cuMemcpy2DAsync) X(cuMemcpyAsync) X(cuMemsetD8Async) \
  X(cuModuleGetFunction) X(cuModuleGetGlobal) X(cuModuleLoadDataEx) X(cuModuleUnload) \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor) X(cuPointerGetAttributes) X(cuStreamCreate) \
  X(cuStreamDestroy) X(cuStreamQuery) X(cuStreamSynchronize) X(cuStreamWaitEvent)
// clang-format on

struct Driver {
  // NOLINTBEGIN(bugprone-macro-parentheses, readability-identifier-naming)
#define GANGWAY_DECLARE_FUNCTION(Name) decltype(&::Name) Name = nullptr;
  GANGWAY_DRIVER_FUNCTIONS(GANGWAY_DECLARE_FUNCTION)
#undef GANGWAY_DECLARE_FUNCTION
  // NOLINTEND(bugprone-macro-parentheses, readability-identifier-naming)

  // For these two, cuda.h names versions that only recent drivers have.
  CUresult (*ElapsedTime)(float *, CUevent, CUevent) = nullptr;
  CUresult (*PrefetchAsync)(CUdeviceptr, size_t, CUdevice, CUstream) = nullptr;
  /// Null before CUDA 11.8.
  decltype(&::cuLaunchKernelEx) LaunchKernelEx = nullptr;
  /// Null before CUDA 12.0.
  decltype(&::cuCtxGetId) CtxGetId = nullptr;
  /// Null before CUDA 12.5.
  CUresult (*CtxRecordEvent)(CUcontext, CUevent) = nullptr;
  /// All of these are null before CUDA 12.0.
  decltype(&::cuGraphCreate) GraphCreate = nullptr;
  decltype(&::cuGraphAddKernelNode) GraphAddKernelNode = nullptr;
  decltype(&::cuGraphInstantiateWithFlags) GraphInstantiate = nullptr;
  decltype(&::cuGraphExecKernelNodeSetParams) GraphSetKernelNode = nullptr;
  decltype(&::cuGraphLaunch) GraphLaunch = nullptr;
  decltype(&::cuGraphExecDestroy) GraphExecDestroy = nullptr;
  decltype(&::cuGraphDestroy) GraphDestroy = nullptr;
#if CUDA_VERSION >= 12030
  /// Null before CUDA 12.3.
  decltype(&::cuGraphAddDependencies_v2) GraphAddEdges = nullptr;
#endif
#if CUDA_VERSION >= 13000
  /// Null before CUDA 13.0.
  decltype(&::cuMemcpyBatchAsync) MemcpyBatch = nullptr;
#endif

  bool hasGraphs() const { return GraphAddKernelNode != nullptr; }
  /// Adds a kernel that follows Previous, unless that is null. False if the driver refuses.
  bool addKernelNode(CUgraphNode &New, CUgraph Graph, const CUDA_KERNEL_NODE_PARAMS &Parameters,
                     CUgraphNode Previous, bool StartsEarly) const;
  /// Enqueues all of the copies with one call. False if this driver, or this stream, cannot.
  bool tryCopyAll(std::span<const Copy> All, CUstream S) const;

  /// Loads and initialises the driver. Returns why that failed, or nothing.
  std::string load();
  /// Its functions do nothing but say that the context is destroyed.
  static const Driver &withoutContext();

  int attributeOf(CUdevice Gpu, CUdevice_attribute Attribute) const;

  /// "an illegal memory access was encountered (CUDA_ERROR_ILLEGAL_ADDRESS)".
  std::string explain(CUresult Result) const;
  /// "13.0".
  std::string version() const;

  /// Stops the program unless the call succeeded. `Doing` completes "while ...".
  void check(CUresult Result, const char *Doing) const {
    if (Result != CUDA_SUCCESS) [[unlikely]]
      report(Result, Doing);
  }
  /// For a call whose effect only the device would see. There is no device once the program has
  /// reset it, or the driver has shut down at exit, and destructors must still delete their data.
  void checkUnlessGone(CUresult Result, const char *Doing) const {
    if (Result != CUDA_ERROR_DEINITIALIZED && Result != CUDA_ERROR_CONTEXT_IS_DESTROYED)
      check(Result, Doing);
  }

private:
  [[noreturn]] void report(CUresult Result, const char *Doing) const;
};

/// Whether the program can itself call the CUDA runtime or the driver.
bool isProgramLinkedWithCuda();

} // namespace gangway::runtime
