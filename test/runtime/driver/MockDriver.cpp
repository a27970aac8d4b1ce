#include "MockDriver.h"

#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda.h>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

// NOLINTBEGIN(readability-*-name*, readability-*-naming, performance-no-int-to-ptr): as in cuda.h.

// Each holds the number of pieces of work that must have run for it to be finished.
struct CUstream_st {
  std::atomic<std::size_t> End = 0;
  std::atomic<bool> IsDestroyed = false;
};
struct CUevent_st : CUstream_st {};
struct CUmod_st {};
struct CUctx_st {
  std::atomic<unsigned long long> Resets = 0;
};
struct CUfunc_st {
  void (*Body)(void **) = nullptr;
  std::vector<std::size_t> Sizes;
};
// A graph is a chain of launches, and its executable form is a copy of them.
struct CUgraphNode_st {
  std::size_t Position = 0;
  std::function<void()> Launch;
};
struct CUgraph_st {
  std::deque<CUgraphNode_st> Nodes;
};
struct CUgraphExec_st : CUgraph_st {};

namespace {

constexpr std::size_t TotalBytes = std::size_t{256} << 20, QueueDepth = 64;

struct Allocation {
  std::size_t Bytes;
  CUmemorytype Type;
};

struct Machine {
  std::mutex Lock;
  std::condition_variable Changed;
  std::deque<std::function<void()>> Work;
  std::size_t Finished = 0;
  std::map<CUdeviceptr, Allocation> Memory;
  std::map<CUmemorytype, std::size_t> UsedBytes;
  std::map<std::string, CUfunc_st> Kernels;
  std::deque<CUstream_st> Streams; ///< Kept once destroyed, so that a later use shows.
  CUctx_st Contexts[2];
};

Machine &M = *new Machine;
std::atomic<CUresult> Condition = CUDA_SUCCESS;
std::atomic<long> CallsUntilFailure = -1, Handles = 0, Copies = 0, Waits = 0, Graphs = 0,
                  Updates = 0, Lookups = 0;
std::atomic<bool> HasFailed = false;
thread_local CUcontext Current = nullptr;

[[noreturn]] void runWork() {
  for (std::unique_lock Held(M.Lock);; M.Changed.notify_all()) {
    M.Changed.wait(Held, [] { return !M.Work.empty(); });
    const std::function<void()> Next = std::move(M.Work.front());
    Held.unlock();
    Next();
    Held.lock();
    M.Work.pop_front();
    ++M.Finished;
  }
}

CUstream_st &live(CUstream S) {
  if (S->IsDestroyed) {
    std::fputs("the mock driver was given a stream that has been destroyed\n", stderr);
    std::abort();
  }
  return *S;
}

CUstream newStream() {
  const std::lock_guard Held(M.Lock);
  ++Handles;
  return &M.Streams.emplace_back();
}

void deleteStream(CUstream S) {
  live(S).IsDestroyed = true;
  --Handles;
}

void enqueue(CUstream S, std::function<void()> Work) {
  std::unique_lock Held(M.Lock);
  M.Changed.wait(Held, [] { return M.Work.size() < QueueDepth; });
  M.Work.push_back(std::move(Work));
  live(S).End = M.Finished + M.Work.size();
  M.Changed.notify_all();
}

void finish(std::size_t End) {
  std::unique_lock Held(M.Lock);
  M.Changed.wait(Held, [&] { return M.Finished >= End; });
}

std::size_t endOfAll() {
  const std::lock_guard Held(M.Lock);
  return M.Finished + M.Work.size();
}

void finishAll() { finish(endOfAll()); }

CUresult query(std::size_t End) {
  std::this_thread::yield();
  const std::lock_guard Held(M.Lock);
  return M.Finished >= End ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY;
}

CUresult allocate(CUdeviceptr *Start, std::size_t Bytes, CUmemorytype Type) {
  const std::lock_guard Held(M.Lock);
  if (Bytes > TotalBytes - M.UsedBytes[Type])
    return CUDA_ERROR_OUT_OF_MEMORY;
  *Start = reinterpret_cast<CUdeviceptr>(std::aligned_alloc(256, (Bytes + 255) / 256 * 256));
  M.Memory[*Start] = {Bytes, Type};
  M.UsedBytes[Type] += Bytes;
  return CUDA_SUCCESS;
}

CUresult release(CUdeviceptr Start) {
  finishAll();
  const std::lock_guard Held(M.Lock);
  const auto Entry = M.Memory.extract(Start);
  if (!Entry)
    return CUDA_ERROR_INVALID_VALUE;
  M.UsedBytes[Entry.mapped().Type] -= Entry.mapped().Bytes;
  std::free(reinterpret_cast<void *>(Start));
  return CUDA_SUCCESS;
}

unsigned typeOf(CUdeviceptr Address) {
  const std::lock_guard Held(M.Lock);
  auto Entry = M.Memory.upper_bound(Address);
  if (Entry == M.Memory.begin())
    return 0;
  --Entry;
  return Address - Entry->first < Entry->second.Bytes ? Entry->second.Type : 0;
}

/// How often that happens is chance, so it does not count as a call.
bool repeatsAPoll(std::string_view Name) {
  static thread_local bool IsPolling = false;
  if (Name == "cuCtxGetCurrent")
    return IsPolling;
  return std::exchange(IsPolling, Name.ends_with("Query")) && IsPolling;
}

CUresult injectedResult(std::string_view Name) {
  static const char *Setting = std::getenv("MOCK_CUDA_FAIL");
  if (Setting && std::string_view(Setting).starts_with(Name) && Setting[Name.size()] == '=')
    return static_cast<CUresult>(std::strtol(Setting + Name.size() + 1, nullptr, 10));
  if (CallsUntilFailure < 0 || repeatsAPoll(Name) || CallsUntilFailure-- != 0)
    return Condition;
  HasFailed = true;
  return Name.find("Alloc") != Name.npos ? CUDA_ERROR_OUT_OF_MEMORY : CUDA_ERROR_UNKNOWN;
}

template <typename Body> CUresult call(const char *Name, Body Run) {
  if (const CUresult Result = injectedResult(Name))
    return Result;
  if constexpr (std::is_void_v<decltype(Run())>)
    return Run(), CUDA_SUCCESS;
  else
    return Run();
}

template <typename T> void create(T *&Handle) {
  Handle = new T;
  ++Handles;
}
template <typename T> void destroy(T *Handle) {
  delete Handle;
  --Handles;
}

int attributeOf(CUdevice_attribute Attribute) {
  switch (Attribute) {
  case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
    return 9;
  case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
    return 4;
  case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR:
    return 2048;
  case CU_DEVICE_ATTRIBUTE_MAX_PITCH:
    return 1 << 30;
  case CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS:
    return !std::getenv("MOCK_CUDA_NO_CONCURRENT_MANAGED");
  default:
    return 0;
  }
}

void start() {
  std::thread(runWork).detach();
  std::atexit([] { Condition = CUDA_ERROR_DEINITIALIZED; });
  pthread_atfork(nullptr, nullptr, [] { Condition = CUDA_ERROR_NOT_INITIALIZED; });
}

void copy(CUdeviceptr To, CUdeviceptr From, std::size_t Bytes, CUstream S) {
  enqueue(S, [=] {
    std::memmove(reinterpret_cast<void *>(To), reinterpret_cast<void *>(From), Bytes);
  });
  if (!typeOf(To) || !typeOf(From))
    finish(S->End);
}

void copyRows(const CUDA_MEMCPY2D &C, CUstream S) {
  enqueue(S, [=] {
    for (std::size_t Row = 0; Row < C.Height; ++Row)
      std::memcpy(reinterpret_cast<void *>(C.dstDevice + (Row * C.dstPitch)),
                  reinterpret_cast<void *>(C.srcDevice + (Row * C.srcPitch)), C.WidthInBytes);
  });
}

std::function<void()> launchOf(CUfunction Kernel, void **Arguments) {
  std::vector<std::vector<char>> Values;
  for (const std::size_t Size : Kernel->Sizes) {
    const char *Value = static_cast<const char *>(*Arguments++);
    Values.emplace_back(Value, Value + Size);
  }
  return [=]() mutable {
    std::vector<void *> Pointers;
    for (std::vector<char> &Value : Values)
      Pointers.push_back(Value.data());
    if (Kernel->Body)
      Kernel->Body(Pointers.data());
  };
}

CUfunction kernelNamed(const char *Name) {
  const std::lock_guard Held(M.Lock);
  return &M.Kernels[Name];
}

std::size_t usedBytes(CUmemorytype Type) {
  const std::lock_guard Held(M.Lock);
  return M.UsedBytes[Type];
}

} // namespace

void mock_cuda::defineKernel(const char *Name, void (*Body)(void **),
                             std::vector<std::size_t> ArgumentSizes) {
  *kernelNamed(Name) = {Body, std::move(ArgumentSizes)};
}
void *mock_cuda::createStream() { return newStream(); }
void mock_cuda::destroyStream(void *Stream) { deleteStream(static_cast<CUstream>(Stream)); }
void mock_cuda::enqueue(void *Stream, std::function<void()> Work) {
  ::enqueue(static_cast<CUstream>(Stream), std::move(Work));
}
void mock_cuda::setDevice(int Gpu) { Current = &M.Contexts[Gpu]; }
int mock_cuda::currentDevice() { return Current ? static_cast<int>(Current - M.Contexts) : -1; }
void mock_cuda::resetDevice() {
  finishAll();
  const std::lock_guard Held(M.Lock);
  ++Current->Resets;
  for (CUstream_st &Each : M.Streams)
    Each.IsDestroyed = true;
  for (const auto &Entry : std::exchange(M.Memory, {}))
    std::free(reinterpret_cast<void *>(Entry.first));
  M.UsedBytes.clear();
}
long mock_cuda::waitCalls() { return Waits; }
void mock_cuda::synchronize(void *Stream) { finish(static_cast<CUstream>(Stream)->End); }
void mock_cuda::synchronizeDevice() { finishAll(); }
void mock_cuda::failAfter(long Calls) { CallsUntilFailure = Calls; }
long mock_cuda::graphLaunches() { return Graphs; }
long mock_cuda::graphUpdates() { return Updates; }
long mock_cuda::addressLookups() { return Lookups; }
long mock_cuda::copyCalls() { return Copies; }
bool mock_cuda::hasFailed() { return HasFailed; }
std::size_t mock_cuda::pinnedBytes() { return usedBytes(CU_MEMORYTYPE_HOST); }
std::size_t mock_cuda::liveObjects() {
  const std::lock_guard Held(M.Lock);
  return Handles + M.Memory.size();
}

// The runtime asks for the first versions of these.
#undef cuEventElapsedTime
#undef cuMemPrefetchAsync

#define MOCK(Name, Parameters, ...)                                                                \
  extern "C" CUresult Name Parameters {                                                            \
    return call(#Name, [&] { __VA_ARGS__; });                                                      \
  }

CUresult cuGetErrorName(CUresult, const char **) { return CUDA_ERROR_INVALID_VALUE; }
CUresult cuGetErrorString(CUresult, const char **) { return CUDA_ERROR_INVALID_VALUE; }

// clang-format off
MOCK(cuInit, (unsigned), start())
MOCK(cuDriverGetVersion, (int *Version), *Version = 12020)
MOCK(cuDeviceGetCount, (int *Count), *Count = 2)
MOCK(cuDeviceGet, (CUdevice *Gpu, int Number), *Gpu = Number)
MOCK(cuDeviceGetName, (char *Name, int Size, CUdevice), std::strncpy(Name, "Mock GPU", Size))
MOCK(cuDeviceTotalMem, (size_t *Bytes, CUdevice), *Bytes = TotalBytes)
MOCK(cuDeviceGetAttribute, (int *Value, CUdevice_attribute A, CUdevice), *Value = attributeOf(A))
MOCK(cuDevicePrimaryCtxRetain, (CUcontext *C, CUdevice Gpu), *C = &M.Contexts[Gpu], ++Handles)
MOCK(cuDevicePrimaryCtxRelease, (CUdevice), --Handles)
MOCK(cuCtxGetCurrent, (CUcontext *C), *C = Current)
MOCK(cuCtxSetCurrent, (CUcontext C), Current = C)
MOCK(cuCtxGetId, (CUcontext C, unsigned long long *Id), *Id = (2 * C->Resets) + (C - M.Contexts))
MOCK(cuCtxSynchronize, (), ++Waits, finishAll())
MOCK(cuCtxGetLimit, (size_t *Value, CUlimit), *Value = 1024)
MOCK(cuCtxSetLimit, (CUlimit, size_t))

MOCK(cuMemAlloc, (CUdeviceptr *P, size_t Bytes), return allocate(P, Bytes, CU_MEMORYTYPE_DEVICE))
MOCK(cuMemAllocManaged, (CUdeviceptr *, size_t, unsigned), return CUDA_ERROR_NOT_SUPPORTED)
MOCK(cuMemHostAlloc, (void **P, size_t Bytes, unsigned),
     return allocate(reinterpret_cast<CUdeviceptr *>(P), Bytes, CU_MEMORYTYPE_HOST))
MOCK(cuMemFree, (CUdeviceptr P), return release(P))
MOCK(cuMemFreeHost, (void *P), return release(reinterpret_cast<CUdeviceptr>(P)))
MOCK(cuMemGetInfo, (size_t *Free, size_t *Total),
     *Total = TotalBytes, *Free = TotalBytes - usedBytes(CU_MEMORYTYPE_DEVICE))
MOCK(cuPointerGetAttributes, (unsigned Count, CUpointer_attribute *A, void **Values, CUdeviceptr P),
     ++Lookups; while (Count-- > 0) *static_cast<unsigned *>(Values[Count]) =
         A[Count] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE ? typeOf(P) : 0)

MOCK(cuStreamCreate, (CUstream *S, unsigned), *S = newStream())
MOCK(cuStreamDestroy, (CUstream S), deleteStream(S))
MOCK(cuStreamQuery, (CUstream S), return query(live(S).End))
MOCK(cuStreamSynchronize, (CUstream S), ++Waits, finish(live(S).End))
MOCK(cuStreamWaitEvent, (CUstream S, CUevent, unsigned), enqueue(S, [] {}))
MOCK(cuEventCreate, (CUevent *E, unsigned), create(*E))
MOCK(cuEventDestroy, (CUevent E), destroy(E))
MOCK(cuEventRecord, (CUevent E, CUstream S), E->End = live(S).End.load())
MOCK(cuCtxRecordEvent, (CUcontext, CUevent E), E->End = endOfAll())
MOCK(cuEventQuery, (CUevent E), return query(E->End))
MOCK(cuEventSynchronize, (CUevent E), finish(E->End))
MOCK(cuEventElapsedTime, (float *Milliseconds, CUevent, CUevent), *Milliseconds = 0.001F)

MOCK(cuMemcpyAsync, (CUdeviceptr To, CUdeviceptr From, size_t Bytes, CUstream S),
     ++Copies, copy(To, From, Bytes, S))
#if CUDA_VERSION >= 13000
// Backwards, since the copies of a batch have no order.
MOCK(cuMemcpyBatchAsync, (CUdeviceptr *To, CUdeviceptr *From, size_t *Bytes, size_t Count,
                          CUmemcpyAttributes *, size_t *, size_t, CUstream S),
     ++Copies; while (Count-- > 0) copy(To[Count], From[Count], Bytes[Count], S))
#endif
MOCK(cuMemcpy2DAsync, (const CUDA_MEMCPY2D *C, CUstream S), copyRows(*C, S))
MOCK(cuMemsetD8Async, (CUdeviceptr P, unsigned char Value, size_t Bytes, CUstream S),
     enqueue(S, [=] { std::memset(reinterpret_cast<void *>(P), Value, Bytes); }))
MOCK(cuMemPrefetchAsync, (CUdeviceptr, size_t, CUdevice, CUstream))
MOCK(cuLaunchHostFunc, (CUstream S, CUhostFn Function, void *Argument),
     enqueue(S, [=] { Function(Argument); }))

MOCK(cuModuleLoadDataEx, (CUmodule *Code, const void *, unsigned, CUjit_option *, void **), create(*Code))
MOCK(cuModuleUnload, (CUmodule Code), destroy(Code))
MOCK(cuModuleGetFunction, (CUfunction *K, CUmodule, const char *Name), *K = kernelNamed(Name))
// With MOCK_CUDA_GLOBALS set, every module has every global, and prints each that is asked for.
MOCK(cuModuleGetGlobal, (CUdeviceptr *P, size_t *, CUmodule, const char *Name),
     if (!std::getenv("MOCK_CUDA_GLOBALS")) return CUDA_ERROR_NOT_FOUND;
     std::puts(Name); return allocate(P, sizeof(void *), CU_MEMORYTYPE_DEVICE))
MOCK(cuFuncGetAttribute, (int *Value, CUfunction_attribute A, CUfunction),
     *Value = A == CU_FUNC_ATTRIBUTE_NUM_REGS ? 32 : 1024)
MOCK(cuFuncSetAttribute, (CUfunction, CUfunction_attribute, int))
MOCK(cuOccupancyMaxActiveBlocksPerMultiprocessor, (int *Blocks, CUfunction, int Threads, size_t),
     *Blocks = 2048 / Threads)
MOCK(cuLaunchKernel, (CUfunction K, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                      unsigned, CUstream S, void **Arguments, void **), enqueue(S, launchOf(K, Arguments)))
MOCK(cuLaunchKernelEx, (const CUlaunchConfig *C, CUfunction K, void **Arguments, void **),
     enqueue(C->hStream, launchOf(K, Arguments)))

MOCK(cuGraphCreate, (CUgraph *G, unsigned), create(*G))
MOCK(cuGraphDestroy, (CUgraph G), destroy(G))
MOCK(cuGraphAddKernelNode, (CUgraphNode *New, CUgraph G, const CUgraphNode *, size_t,
                            const CUDA_KERNEL_NODE_PARAMS *P),
     *New = &G->Nodes.emplace_back(G->Nodes.size(), launchOf(P->func, P->kernelParams)))
MOCK(cuGraphInstantiateWithFlags, (CUgraphExec *E, CUgraph G, unsigned long long),
     create(*E); (*E)->Nodes = G->Nodes)
MOCK(cuGraphExecDestroy, (CUgraphExec E), destroy(E))
MOCK(cuGraphExecKernelNodeSetParams, (CUgraphExec E, CUgraphNode N, const CUDA_KERNEL_NODE_PARAMS *P),
     ++Updates; E->Nodes[N->Position].Launch = launchOf(P->func, P->kernelParams))
MOCK(cuGraphLaunch, (CUgraphExec E, CUstream S),
     ++Graphs; for (const CUgraphNode_st &Each : E->Nodes) enqueue(S, Each.Launch))
// clang-format on

// NOLINTEND(readability-*-name*, readability-*-naming, performance-no-int-to-ptr)
