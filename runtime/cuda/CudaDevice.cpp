#include "cuda/CudaDevice.h"

#include "core/Failure.h"
#include "core/Section.h"
#include "cuda/Graphs.h"

#include <array>
#include <atomic>
#include <cstring>
#include <sys/mman.h>
#include <vector>

namespace gangway::runtime {
namespace {

CUstream native(Stream S) { return reinterpret_cast<CUstream>(S); }
CUevent native(Event E) { return reinterpret_cast<CUevent>(E); }
CUfunction native(Kernel K) { return reinterpret_cast<CUfunction>(K); }

/// A cubin runs on later GPUs of its own generation, and PTX on any later GPU once the driver has
/// compiled it. So the best is the newest cubin that fits, and failing that the newest PTX.
const gangway_binary *chooseBinary(const gangway_image &Image, unsigned Architecture) {
  const gangway_binary *Best = nullptr;
  for (const gangway_binary &Binary : std::span(Image.binaries, Image.binary_count)) {
    if (Binary.architecture > Architecture ||
        (!Binary.is_ptx && Binary.architecture / 10 != Architecture / 10))
      continue;
    if (!Best || std::pair(!Binary.is_ptx, Binary.architecture) >
                     std::pair(!Best->is_ptx, Best->architecture))
      Best = &Binary;
  }
  return Best;
}

struct CudaModule {
  const gangway_image &Image;
  CUmodule Loaded; ///< Null if the CUDA runtime has the code.

  void *resolve(const char *Name, bool IsKernel) const {
    for (const gangway_symbol *Symbol = Image.symbols; Symbol && Symbol->name; ++Symbol)
      if (std::strcmp(Symbol->name, Name) == 0)
        return Image.resolve(Symbol->address, IsKernel);
    return nullptr;
  }
};

CudaModule &native(Module M) { return *reinterpret_cast<CudaModule *>(M); }

class CudaDevice final : public Device {
public:
  CudaDevice(const Driver &Api, CUdevice Gpu)
      : Api(Api), Gpu(Gpu), MaxPitch(Api.attributeOf(Gpu, CU_DEVICE_ATTRIBUTE_MAX_PITCH)),
        CanPrefetch(Api.attributeOf(Gpu, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS)) {
    if (const CUresult Result = Api.cuDevicePrimaryCtxRetain(&Primary, Gpu))
      fail(Error::DeviceInit,
           format("GPU %d cannot be opened: %s", Gpu, Api.explain(Result).c_str()), {}, Result);
    if (Api.CtxGetId)
      Api.check(Api.CtxGetId(Primary, &Identity), "opening the GPU");
  }

  // The context stays current, so that the program's next CUDA call starts the same GPU again.
  ~CudaDevice() override {
    for (const Range &Reserved : FaultingRanges)
      munmap(pointerTo(Reserved.Begin), Reserved.bytes());
    if (const CUresult Result = Api.cuDevicePrimaryCtxRelease(Gpu); !IsReset)
      Api.checkUnlessGone(Result, "closing the GPU");
  }

  void *allocate(MemoryKind Kind, std::size_t Bytes) override {
    void *Host = nullptr;
    CUdeviceptr OnDevice = 0;
    CUresult Result = CUDA_SUCCESS;
    if (Kind == MemoryKind::Pinned)
      Result =
          api().cuMemHostAlloc(&Host, Bytes, CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP);
    else if (Kind == MemoryKind::Managed)
      Result = api().cuMemAllocManaged(&OnDevice, Bytes, CU_MEM_ATTACH_GLOBAL);
    else
      Result = api().cuMemAlloc(&OnDevice, Bytes);
    // The driver calls a size that is far too large an invalid value.
    if (Result == CUDA_ERROR_OUT_OF_MEMORY || Result == CUDA_ERROR_INVALID_VALUE)
      return nullptr;
    Api.check(Result, "allocating memory");
    return Host ? Host : pointerTo(OnDevice);
  }

  void deallocate(MemoryKind Kind, void *Start) override {
    Api.checkUnlessGone(Kind == MemoryKind::Pinned ? api().cuMemFreeHost(Start)
                                                   : api().cuMemFree(addressOf(Start)),
                        "freeing memory");
  }

  std::size_t freeMemory() override {
    std::size_t Free = 0;
    std::size_t Total = 0;
    // An error callback may ask, though the GPU is broken.
    if (const CUresult Result = api().cuMemGetInfo(&Free, &Total); !isReportingFailure())
      Api.check(Result, "asking for the free memory");
    return Free;
  }

  MemoryKind kindOf(const void *Pointer) override {
    // Unlike the call for one attribute, this one gives zeros for memory that it does not know.
    unsigned Type = 0;
    unsigned IsManaged = 0;
    std::array Attributes{CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED};
    std::array<void *, 2> Values{&Type, &IsManaged};
    const CUresult Result = api().cuPointerGetAttributes(Attributes.size(), Attributes.data(),
                                                         Values.data(), addressOf(Pointer));
    if (Result != CUDA_ERROR_INVALID_VALUE)
      Api.checkUnlessGone(Result, "looking up an address");
    if (IsManaged)
      return MemoryKind::Managed;
    if (Type == CU_MEMORYTYPE_DEVICE)
      return MemoryKind::Device;
    return Type == CU_MEMORYTYPE_HOST ? MemoryKind::Pinned : MemoryKind::Pageable;
  }

  std::span<char> allocationAround(const void *Pointer) override {
    if (kindOf(Pointer) == MemoryKind::Pageable)
      return {};
    char *Start = nullptr;
    std::size_t Bytes = 0;
    std::array Attributes{CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    std::array<void *, 2> Values{static_cast<void *>(&Start), &Bytes};
    Api.checkUnlessGone(api().cuPointerGetAttributes(Attributes.size(), Attributes.data(),
                                                     Values.data(), addressOf(Pointer)),
                        "looking up an allocation");
    return {Start, Bytes};
  }

  // The GPU shares the host's address space, so it faults on what the host has reserved.
  void *reserveFaultingRange(std::size_t Bytes) override {
    void *Start =
        mmap(nullptr, Bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (Start == MAP_FAILED)
      fail(Error::System, format("%zu bytes of address space cannot be reserved", Bytes));
    FaultingRanges.push_back(rangeOf(Start, Bytes));
    return Start;
  }

  Stream createStream(StreamUse Use) override {
    CUstream S = nullptr;
    Api.check(api().cuStreamCreate(&S, Use == StreamUse::UserWork ? CU_STREAM_DEFAULT
                                                                  : CU_STREAM_NON_BLOCKING),
              "creating a stream");
    return reinterpret_cast<Stream>(S);
  }
  void destroyStream(Stream S) override {
    Api.checkUnlessGone(api().cuStreamDestroy(native(S)), "destroying a stream");
  }
  void synchronize(Stream S) override {
    Api.checkUnlessGone(api().cuStreamSynchronize(native(S)), "waiting for a queue");
  }
  void synchronizeAll() override {
    Api.checkUnlessGone(api().cuCtxSynchronize(), "waiting for the GPU");
  }
  bool isIdle(Stream S) override { return isReady(api().cuStreamQuery(native(S))); }

  Event createEvent(EventUse Use) override {
    CUevent E = nullptr;
    Api.check(api().cuEventCreate(&E, Use == EventUse::Timing ? CU_EVENT_DEFAULT
                                                              : CU_EVENT_DISABLE_TIMING),
              "creating an event");
    return reinterpret_cast<Event>(E);
  }
  void destroyEvent(Event E) override {
    Api.checkUnlessGone(api().cuEventDestroy(native(E)), "destroying an event");
  }
  void record(Event E, Stream S) override {
    Api.checkUnlessGone(api().cuEventRecord(native(E), native(S)), "recording an event");
  }
  bool recordAll(Event E) override {
    const auto Record = api().CtxRecordEvent;
    return Record && Record(Primary, native(E)) == CUDA_SUCCESS;
  }
  void waitFor(Event E, Stream S) override {
    Api.checkUnlessGone(api().cuStreamWaitEvent(native(S), native(E), 0), "ordering two queues");
  }
  void synchronize(Event E) override {
    Api.checkUnlessGone(api().cuEventSynchronize(native(E)), "waiting for a transfer");
  }
  bool isDone(Event E) override { return isReady(api().cuEventQuery(native(E))); }
  double secondsBetween(Event Start, Event End) override {
    float Milliseconds = 0;
    Api.checkUnlessGone(api().ElapsedTime(&Milliseconds, native(Start), native(End)),
                        "reading a timer");
    return Milliseconds / 1e3;
  }

  // Addresses are unified, so the driver knows the direction, and also copies between GPUs.
  void copy(Direction D, void *To, const void *From, std::size_t Bytes, Stream S) override {
    const CUresult Result = api().cuMemcpyAsync(addressOf(To), addressOf(From), Bytes, native(S));
    if (D == Direction::ToHost)
      Api.check(Result, "downloading data");
    else
      Api.checkUnlessGone(Result, "copying data to the device");
  }

  void copyAll(Direction D, std::span<const Copy> All, Stream S) override {
    if (All.size() == 1 || !api().tryCopyAll(All, native(S)))
      Device::copyAll(D, All, S);
  }

  bool tryUpload(void *To, const void *From, std::size_t Bytes, Stream S) override {
    const CUresult Result = api().cuMemcpyAsync(addressOf(To), addressOf(From), Bytes, native(S));
    if (Result == CUDA_ERROR_INVALID_VALUE) // Such as memory of which only a part is pinned.
      return false;
    Api.checkUnlessGone(Result, "copying data to the device");
    return true;
  }

  void copyRows(Direction D, void *To, const void *From, const Rows &R, Stream S) override {
    if (std::max(R.ToPitch, R.FromPitch) >= MaxPitch) {
      for (std::size_t Row = 0; Row < R.Count; ++Row)
        copy(D, static_cast<char *>(To) + (Row * R.ToPitch),
             static_cast<const char *>(From) + (Row * R.FromPitch), R.Bytes, S);
      return;
    }
    const CUDA_MEMCPY2D Copy{.srcMemoryType = CU_MEMORYTYPE_UNIFIED,
                             .srcDevice = addressOf(From),
                             .srcPitch = R.FromPitch,
                             .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
                             .dstDevice = addressOf(To),
                             .dstPitch = R.ToPitch,
                             .WidthInBytes = R.Bytes,
                             .Height = R.Count};
    Api.check(api().cuMemcpy2DAsync(&Copy, native(S)), "copying rows of data");
  }

  void fill(void *Start, unsigned char Value, std::size_t Bytes, Stream S) override {
    Api.check(api().cuMemsetD8Async(addressOf(Start), Value, Bytes, native(S)), "filling data");
  }

  void prefetch(Direction D, const void *Start, std::size_t Bytes, Stream S) override {
    if (!CanPrefetch)
      return;
    const CUresult Result = api().PrefetchAsync(
        addressOf(Start), Bytes, D == Direction::ToHost ? CU_DEVICE_CPU : Gpu, native(S));
    if (Result != CUDA_ERROR_INVALID_VALUE) // A section that overstates its array is no error here.
      Api.check(Result, "prefetching managed data");
  }

  void callHost(void (*Function)(void *), void *Argument, Stream S) override {
    Api.check(api().cuLaunchHostFunc(native(S), Function, Argument), "queueing a host copy");
  }

  Module loadModule(const gangway_image &Image, const char *File) override {
    if (Image.kind == GANGWAY_IMAGE_EMULATED)
      fail(Error::WrongDeviceType, format("%s was compiled for the emulated device", File));
    CUmodule Loaded = Image.kind == GANGWAY_IMAGE_BINARIES ? loadBinary(Image, File) : nullptr;
    return reinterpret_cast<Module>(new CudaModule{Image, Loaded});
  }

  void unloadModule(Module M) override {
    const std::unique_ptr<CudaModule> Owned(&native(M));
    Chains.clear(api());
    if (Owned->Loaded)
      Api.checkUnlessGone(api().cuModuleUnload(Owned->Loaded), "unloading device code");
  }

  Kernel findKernel(Module M, const char *Name) override {
    makeCurrent();
    if (!native(M).Loaded)
      return static_cast<Kernel>(native(M).resolve(Name, /*IsKernel=*/true));
    CUfunction Function = nullptr;
    return isFound(Api.cuModuleGetFunction(&Function, native(M).Loaded, Name))
               ? reinterpret_cast<Kernel>(Function)
               : nullptr;
  }

  void *findSlot(Module M, const char *Name) override {
    makeCurrent();
    if (!native(M).Loaded)
      return native(M).resolve(Name, /*IsKernel=*/false);
    CUdeviceptr Slot = 0;
    return isFound(Api.cuModuleGetGlobal(&Slot, nullptr, native(M).Loaded, Name)) ? pointerTo(Slot)
                                                                                  : nullptr;
  }

  KernelProperties describe(Kernel K) override {
    const auto Get = [&](CUfunction_attribute Attribute) {
      int Value = 0;
      Api.check(api().cuFuncGetAttribute(&Value, Attribute, native(K)), "describing a kernel");
      return static_cast<unsigned>(Value);
    };
    return {Get(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK), Get(CU_FUNC_ATTRIBUTE_NUM_REGS),
            Api.LaunchKernelEx && Get(CU_FUNC_ATTRIBUTE_PTX_VERSION) >= 90};
  }

  unsigned residentBlocks(Kernel K, unsigned Threads) override {
    int Blocks = 0;
    Api.check(api().cuOccupancyMaxActiveBlocksPerMultiprocessor(&Blocks, native(K),
                                                                static_cast<int>(Threads), 0),
              "working out a kernel's occupancy");
    return Blocks;
  }

  void launch(Kernel K, const gangway_shape &Shape, const KernelArguments &Arguments,
              Stream S) override {
    const auto Attempt = [&] {
      if (Arguments.StartsEarly)
        return launchEarly(native(K), Shape, Arguments.Values, native(S));
      return api().cuLaunchKernel(native(K), Shape.grid[0], Shape.grid[1], Shape.grid[2],
                                  Shape.lanes, Shape.workers, 1, Shape.shared_bytes, native(S),
                                  Arguments.Values, nullptr);
    };
    CUresult Result = Attempt();
    // A kernel must ask before it may use more than 48 KiB of shared memory.
    if (Result == CUDA_ERROR_INVALID_VALUE && Shape.shared_bytes != 0 &&
        Api.cuFuncSetAttribute(native(K), CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                               static_cast<int>(Shape.shared_bytes)) == CUDA_SUCCESS)
      Result = Attempt();
    if (Result != CUDA_SUCCESS)
      Api.check(Result, format("launching %ux%ux%u gangs of %u workers with %u lanes and %u bytes "
                               "of shared memory",
                               Shape.grid[0], Shape.grid[1], Shape.grid[2], Shape.workers,
                               Shape.lanes, Shape.shared_bytes)
                            .c_str());
  }

  void launchAll(std::span<const Launch> All, Stream S) override {
    if (!Chains.tryLaunch(api(), All, native(S)))
      Device::launchAll(All, S);
  }

  void raiseLimit(Limit L, std::size_t Bytes) override {
    const CUlimit Which = L == Limit::HeapBytes ? CU_LIMIT_MALLOC_HEAP_SIZE : CU_LIMIT_STACK_SIZE;
    std::size_t Current = 0;
    Api.check(api().cuCtxGetLimit(&Current, Which), "reading a limit");
    if (Current >= Bytes)
      return;
    const CUresult Result = Api.cuCtxSetLimit(Which, Bytes);
    if (Result == CUDA_ERROR_INVALID_VALUE || Result == CUDA_ERROR_OUT_OF_MEMORY)
      warn(format("the device's %s stays at %zu bytes instead of %zu: %s",
                  L == Limit::HeapBytes ? "heap" : "stack", Current, Bytes,
                  Api.explain(Result).c_str()));
    else
      Api.check(Result, "raising a limit");
  }

  void *nativeContext() override { return Primary; }

  void makeCurrent() override { api(); }

  // A reset keeps the context's handle. The context is then inactive, or another one by its number.
  bool wasReset() override {
    if (IsReset || !Api.CtxGetId)
      return IsReset;
    unsigned long long Now = Identity;
    const CUresult Result = Api.CtxGetId(Primary, &Now);
    if (Now != Identity || Result == CUDA_ERROR_CONTEXT_IS_DESTROYED ||
        Result == CUDA_ERROR_INVALID_CONTEXT)
      IsReset = true;
    return IsReset;
  }

private:
  /// Makes the context current. The program may have switched contexts itself, so what was set last
  /// time proves nothing. After a reset our handles are stale, and must not reach the driver.
  const Driver &api() const {
    if (IsReset.load(std::memory_order_relaxed)) [[unlikely]]
      return Driver::withoutContext();
    CUcontext Current = nullptr;
    Api.checkUnlessGone(Api.cuCtxGetCurrent(&Current), "selecting the GPU");
    if (Current != Primary)
      Api.checkUnlessGone(Api.cuCtxSetCurrent(Primary), "selecting the GPU");
    return Api;
  }

  CUresult launchEarly(CUfunction K, const gangway_shape &Shape, void **Values, CUstream S) const {
    CUlaunchAttribute Early{.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
                            .value = {.programmaticStreamSerializationAllowed = 1}};
    const CUlaunchConfig Config{Shape.grid[0],
                                Shape.grid[1],
                                Shape.grid[2],
                                Shape.lanes,
                                Shape.workers,
                                1,
                                Shape.shared_bytes,
                                S,
                                &Early,
                                1};
    return api().LaunchKernelEx(&Config, K, Values, nullptr);
  }

  bool isReady(CUresult Result) const {
    if (Result != CUDA_ERROR_NOT_READY)
      Api.checkUnlessGone(Result, "polling a queue");
    return Result != CUDA_ERROR_NOT_READY;
  }

  bool isFound(CUresult Result) const {
    if (Result != CUDA_ERROR_NOT_FOUND)
      Api.check(Result, "looking up a symbol");
    return Result == CUDA_SUCCESS;
  }

  CUmodule loadBinary(const gangway_image &Image, const char *File) const {
    if (Image.binary_count == 0)
      fail(Error::Execution, format("device code in %s calls routines in other files; link the "
                                    "program with gangway-cc -acc",
                                    File));
    const unsigned Architecture =
        (10 * Api.attributeOf(Gpu, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)) +
        Api.attributeOf(Gpu, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    const gangway_binary *Binary = chooseBinary(Image, Architecture);
    if (!Binary)
      fail(Error::WrongDeviceType,
           format("%s has no code for this GPU; compile it with -gpu=cc%u", File, Architecture));
    std::array<char, 4096> Log{};
    std::array Options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    std::array<void *, 2> Values{Log.data(), pointerTo(Log.size() - 1)};
    CUmodule Loaded = nullptr;
    const CUresult Result = api().cuModuleLoadDataEx(&Loaded, Binary->data, Options.size(),
                                                     Options.data(), Values.data());
    if (Result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION || Result == CUDA_ERROR_INVALID_IMAGE ||
        Result == CUDA_ERROR_NO_BINARY_FOR_GPU)
      fail(Error::Execution,
           format("the NVIDIA driver, which is for CUDA %s, is too old for the code of %s: %s; "
                  "update it, or compile with -gpu=cc%u and a toolkit that it supports",
                  Api.version().c_str(), File, Api.explain(Result).c_str(), Architecture));
    if (Result != CUDA_SUCCESS)
      Api.check(Result, format("loading the code of %s [%s]", File, Log.data()).c_str());
    return Loaded;
  }

  const Driver &Api;
  const CUdevice Gpu;
  const std::size_t MaxPitch;
  const bool CanPrefetch;
  CUcontext Primary = nullptr;
  unsigned long long Identity = 0;
  std::atomic<bool> IsReset = false;
  std::vector<Range> FaultingRanges;
  Graphs Chains;
};

} // namespace

std::unique_ptr<Device> openCudaDevice(const Driver &Api, CUdevice Gpu) {
  return std::make_unique<CudaDevice>(Api, Gpu);
}

} // namespace gangway::runtime
