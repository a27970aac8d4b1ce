#include "cuda/Driver.h"

#include "core/Failure.h"
#include "core/Section.h"

#include <array>
#include <dlfcn.h>

// NOLINTNEXTLINE(readability-identifier-naming): the CUDA runtime's.
extern "C" [[gnu::weak]] int cudaDeviceSynchronize();
#pragma weak cuGetExportTable

#define GANGWAY_QUOTE(Name) #Name

namespace gangway::runtime {
namespace {

/// Errors that a kernel raises, and that surface at whichever call comes next.
bool isKernelFault(CUresult Result) {
  return Result == CUDA_ERROR_ILLEGAL_ADDRESS || Result == CUDA_ERROR_LAUNCH_TIMEOUT ||
         Result == CUDA_ERROR_ASSERT ||
         (Result >= CUDA_ERROR_HARDWARE_STACK_ERROR && Result <= CUDA_ERROR_LAUNCH_FAILED);
}

std::string whyNotLoaded(const char *Problem) {
  if (std::string_view(Problem).starts_with("libcuda.so.1: cannot open"))
    return "no NVIDIA driver (libcuda.so.1) was found";
  return format("the NVIDIA driver cannot be loaded: %s", Problem);
}

} // namespace

bool isProgramLinkedWithCuda() { return cudaDeviceSynchronize || cuGetExportTable; }

bool Driver::addKernelNode(CUgraphNode &New, CUgraph Graph,
                           const CUDA_KERNEL_NODE_PARAMS &Parameters, CUgraphNode Previous,
                           [[maybe_unused]] bool StartsEarly) const {
#if CUDA_VERSION >= 12030
  if (Previous && StartsEarly && GraphAddEdges) {
    const CUgraphEdgeData Early{.from_port = CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
                                .type = CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC};
    return GraphAddKernelNode(&New, Graph, nullptr, 0, &Parameters) == CUDA_SUCCESS &&
           GraphAddEdges(Graph, &Previous, &New, &Early, 1) == CUDA_SUCCESS;
  }
#endif
  return GraphAddKernelNode(&New, Graph, Previous ? &Previous : nullptr, Previous ? 1 : 0,
                            &Parameters) == CUDA_SUCCESS;
}

std::string Driver::load() {
  void *Library = dlopen("libcuda.so.1", RTLD_NOW);
  if (!Library)
    return whyNotLoaded(dlerror());
  const char *Missing = nullptr;
  const auto Find = [&]<typename Function>(Function &Pointer, const char *Name) {
    Pointer = reinterpret_cast<Function>(dlsym(Library, Name));
    if (!Pointer)
      Missing = Name;
  };
#define GANGWAY_FIND_FUNCTION(Name) Find(Name, GANGWAY_QUOTE(Name));
  GANGWAY_DRIVER_FUNCTIONS(GANGWAY_FIND_FUNCTION)
#undef GANGWAY_FIND_FUNCTION
  Find(ElapsedTime, "cuEventElapsedTime");
  Find(PrefetchAsync, "cuMemPrefetchAsync");
  if (Missing)
    return format("the NVIDIA driver is too old: it has no %s", Missing);
  Find(LaunchKernelEx, "cuLaunchKernelEx");
  Find(CtxGetId, "cuCtxGetId");
  Find(CtxRecordEvent, "cuCtxRecordEvent");
  Find(GraphCreate, "cuGraphCreate");
  Find(GraphAddKernelNode, "cuGraphAddKernelNode_v2");
  Find(GraphInstantiate, "cuGraphInstantiateWithFlags");
  Find(GraphSetKernelNode, "cuGraphExecKernelNodeSetParams_v2");
  Find(GraphLaunch, "cuGraphLaunch");
  Find(GraphExecDestroy, "cuGraphExecDestroy");
  Find(GraphDestroy, "cuGraphDestroy");
#if CUDA_VERSION >= 12030
  Find(GraphAddEdges, "cuGraphAddDependencies_v2");
#endif
#if CUDA_VERSION >= 13000
  Find(MemcpyBatch, "cuMemcpyBatchAsync_v2");
#endif

  noteDriverStarted();
  const CUresult Result = cuInit(0);
  if (Result == CUDA_SUCCESS)
    return {};
  return Result == CUDA_ERROR_NO_DEVICE ? "the NVIDIA driver found no GPU"
                                        : "the NVIDIA driver did not start: " + explain(Result);
}

const Driver &Driver::withoutContext() {
  static constexpr Driver Table = [] {
    constexpr auto Refuse = [](auto...) { return CUDA_ERROR_CONTEXT_IS_DESTROYED; };
    Driver All{.ElapsedTime = Refuse, .PrefetchAsync = Refuse, .LaunchKernelEx = Refuse};
#define GANGWAY_REFUSE(Name) All.Name = Refuse;
    GANGWAY_DRIVER_FUNCTIONS(GANGWAY_REFUSE)
#undef GANGWAY_REFUSE
    return All;
  }();
  return Table;
}

int Driver::attributeOf(CUdevice Gpu, CUdevice_attribute Attribute) const {
  int Value = 0;
  check(cuDeviceGetAttribute(&Value, Attribute, Gpu), "describing the GPU");
  return Value;
}

bool Driver::tryCopyAll([[maybe_unused]] std::span<const Copy> All,
                        [[maybe_unused]] CUstream S) const {
#if CUDA_VERSION >= 13000
  std::array<CUdeviceptr, MaxCopiesAtOnce> To;
  std::array<CUdeviceptr, MaxCopiesAtOnce> From;
  std::array<std::size_t, MaxCopiesAtOnce> Sizes;
  for (std::size_t Index = 0; Index < All.size(); ++Index) {
    To[Index] = addressOf(All[Index].To);
    From[Index] = addressOf(All[Index].From);
    Sizes[Index] = All[Index].Bytes;
  }
  CUmemcpyAttributes InOrder{.srcAccessOrder = CU_MEMCPY_SRC_ACCESS_ORDER_STREAM};
  std::size_t FromFirst = 0;
  return MemcpyBatch && MemcpyBatch(To.data(), From.data(), Sizes.data(), All.size(), &InOrder,
                                    &FromFirst, 1, S) == CUDA_SUCCESS;
#else
  return false;
#endif
}

std::string Driver::explain(CUresult Result) const {
  const char *Name = nullptr;
  const char *Text = nullptr;
  if (cuGetErrorName(Result, &Name) != CUDA_SUCCESS ||
      cuGetErrorString(Result, &Text) != CUDA_SUCCESS)
    return format("CUDA error %d", Result);
  return format("%s (%s)", Text, Name);
}

std::string Driver::version() const {
  int Version = 0;
  check(cuDriverGetVersion(&Version), "asking for the driver's version");
  return format("%d.%d", Version / 1000, Version % 1000 / 10);
}

void Driver::report(CUresult Result, const char *Doing) const {
  refuseInheritedDriver();
  if (Result == CUDA_ERROR_DEINITIALIZED)
    fail(Error::System, format("the program is exiting and the CUDA driver has shut down, so %s is "
                               "no longer possible",
                               Doing));
  if (Result == CUDA_ERROR_CONTEXT_IS_DESTROYED)
    failAfterReset();
  if (isKernelFault(Result))
    fail(Error::Execution, "a kernel failed: " + explain(Result), explainFault(nullptr), Result);
  fail(Error::System, format("the CUDA driver failed while %s: %s", Doing, explain(Result).c_str()),
       {}, Result);
}

} // namespace gangway::runtime
