#include "core/Runtime.h"

#include "core/Audit.h"
#include "core/Finalizers.h"
#include "cuda/CudaPlatform.h"
#include "reports/Reports.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <unistd.h>
#include <utility>

#pragma weak gangway_emulator_platform

namespace gangway::runtime {
namespace {

constexpr unsigned DeviceTargets = GANGWAY_TARGET_GPU | GANGWAY_TARGET_EMULATOR;
constexpr unsigned HostTargets = GANGWAY_TARGET_HOST | GANGWAY_TARGET_MULTICORE;

struct Gpu {
  std::unique_ptr<Context> Open;
  std::weak_ptr<Device> Handle; ///< Outlives the context while the program's heap is on it.
  std::vector<std::unique_ptr<Context>> Destroyed; ///< By cudaDeviceReset.
};

/// Its lock is taken before any device's.
struct Process {
  RuntimeMutex Lock;
  std::vector<gangway_module *> Registered;
  Finalizers Destructors;
  std::atomic<unsigned> Flags = 0;
  std::atomic<bool> NeedsGpu = false; ///< Some file was built for the GPU alone.
  std::atomic<bool> HasDriver = false, HasNoticedFallback = false;
  std::map<unsigned, Gpu> Gpus;
  bool HasStarted = false, IsExiting = false;
  pid_t Opener = 0; ///< The process that first opened a device.
};

Process &process() {
  const InsideRuntime Inside;
  static auto *P = new Process;
  return *P;
}

Platform &platform() {
  return gangway_emulator_platform ? *gangway_emulator_platform() : cudaPlatform();
}

bool isBuiltForHostAlone(const Process &P) {
  return (P.Flags & HostTargets) && !(P.Flags & DeviceTargets);
}

std::string whyNoGpu(const Process &P) {
  return isBuiltForHostAlone(P) ? "the program was built for the host alone"
                                : platform().whyEmpty();
}

void checkGpuNumber(const Process &P, gangway_word Number) {
  const unsigned Count = gpuCount();
  if (Count == 0)
    fail(Error::DeviceTypeUnavailable, "no GPU can be used: " + whyNoGpu(P),
         P.NeedsGpu ? "note: build with -acc=gpu,host to fall back to the host, or with "
                      "-acc=emulate for the emulated device\n"
                    : "");
  if (Number < 0 || Number >= Count)
    fail(Error::DeviceUnavailable,
         format("there is no device number %lld; the devices are numbered from 0 to %u", Number,
                Count - 1));
}

/// Needs the process's lock.
template <typename Visitor> void forEachOpen(Process &P, Visitor Visit) {
  for (auto &[Number, G] : P.Gpus)
    if (G.Open) {
      const DeviceVisit There(Number);
      const DeviceLock Lock(G.Open->Lock);
      G.Open->noticeReset();
      Visit(*G.Open);
    }
}

/// Lets kernels that are still queued finish and print.
void drainAtExit(Process &P) {
  const std::lock_guard Guard(P.Lock);
  P.IsExiting = true;
  thisThread().Site = nullptr;
  setHostMemoryGone(true);
  forEachOpen(P, [](Context &C) { C.Queues.waitForAll(nullptr); });
  setHostMemoryGone(false);
}

/// The CUDA driver shuts down in an exit handler that comes right after this one, and so before the
/// destructors of objects that were constructed before it started. Those may hold directives, so
/// they are run here instead, in their usual order. The devices stay open for any that remain.
void finishAtExit() {
  Process &P = process();
  if (P.Opener != getpid() || isReportingFailure())
    return;
  drainAtExit(P);
  P.Destructors.run();
  drainAtExit(P);
  const InsideRuntime Inside;
  if (isObserved())
    announce({.Kind = ActivityKind::Exit});
}

void open(Process &P, unsigned Number, Gpu &G) {
  const Span Opening([] {
    const gangway_site *Site = thisThread().Site;
    return Activity{.Kind = ActivityKind::OpenDevice,
                    .IsImplicit = !Site || Site->construct != GANGWAY_INIT};
  });
  std::shared_ptr<Device> Dev = G.Handle.lock();
  if (!Dev || Dev->wasReset())
    G.Handle = Dev = platform().open(Number);
  G.Open = std::make_unique<Context>(Number, std::move(Dev), platform().describe(Number));
  if (std::exchange(P.Opener, getpid()) != 0)
    return;
  catchHostFaults();
  // Registered after the driver's own handlers, so that it runs before them.
  std::atexit(finishAtExit);
}

void close(Gpu &G) {
  if (!G.Open)
    return;
  const DeviceVisit There(G.Open->Number);
  const bool WasReset = G.Open->noticeReset();
  {
    const DeviceLock Lock(G.Open->Lock);
    if (G.Open->hasOpenScopes())
      fail(Error::InvalidArgument,
           "the device cannot be shut down inside a data or compute region");
    G.Open->Queues.waitForAll(nullptr);
  }
  const Span Closing(
      [&] { return Activity{.Kind = ActivityKind::CloseDevice, .Dev = &G.Open->Dev}; });
  ++RuntimeGeneration;
  // Other threads may be noticing the reset just now, and there is nothing left to free.
  if (WasReset)
    G.Destroyed.push_back(std::move(G.Open));
  G.Open.reset();
}

} // namespace

unsigned gpuCount() {
  Process &P = process();
  if (isBuiltForHostAlone(P) || (!P.HasDriver && isReportingFailure()))
    return 0;
  if (!P.HasDriver) {
    const std::lock_guard Guard(P.Lock);
    if (!std::exchange(P.HasStarted, true)) {
      startReports();
      startAudit();
      const Span Loading([] { return Activity{.Kind = ActivityKind::LoadDriver}; });
      platform();
      P.HasDriver = true;
    }
  }
  return platform().deviceCount();
}

DeviceProperties describeGpu(unsigned Number) { return platform().describe(Number); }

unsigned programFlags() { return process().Flags; }

std::optional<DeviceType> defaultDeviceType() {
  Process &P = process();
  const InsideRuntime Inside;
  if (settings().Type == DeviceType::Host || isBuiltForHostAlone(P))
    return DeviceType::Host;
  if (gpuCount() != 0)
    return DeviceType::Nvidia;
  if (P.NeedsGpu || settings().Type)
    return std::nullopt;
  if (!P.HasNoticedFallback.exchange(true))
    std::fprintf(stderr, "gangway: running on the host, because %s\n", whyNoGpu(P).c_str());
  return DeviceType::Host;
}

std::optional<DeviceType> currentDeviceType() {
  return thisThread().Type ? thisThread().Type : defaultDeviceType();
}

unsigned currentDeviceNumber() {
  return thisThread().DeviceNumber.value_or(settings().DeviceNumber);
}

DeviceVisit::DeviceVisit(gangway_word Number)
    : OuterNumber(std::exchange(thisThread().VisitedDevice, static_cast<unsigned>(Number))),
      EarlierContext(gpuCount() != 0 ? platform().currentContext() : nullptr) {}

DeviceVisit::~DeviceVisit() {
  ThreadState &Thread = thisThread();
  const bool WasElsewhere =
      std::exchange(Thread.VisitedDevice, OuterNumber) != currentDeviceNumber();
  if (Thread.Current && Thread.Generation == RuntimeGeneration)
    Thread.Current->Dev.makeCurrent();
  else if (WasElsewhere && gpuCount() != 0)
    platform().restoreContext(EarlierContext);
}

Context &contextOf(gangway_word Number) {
  finishCallbacksExit();
  Process &P = process();
  const std::lock_guard Guard(P.Lock);
  checkGpuNumber(P, Number);
  Gpu &G = P.Gpus[Number];
  if (G.Open && G.Open->noticeReset() && !G.Open->holdsProgramsData())
    close(G);
  if (!G.Open)
    open(P, Number, G);
  Context &C = *G.Open;
  if ((P.Flags & GANGWAY_MEMORY_UNIFIED) && !C.Properties.ReadsPageableMemory)
    fail(Error::DeviceInit, "the program was built with -gpu=mem:unified, but on this system " +
                                C.Properties.Name +
                                " cannot use ordinary host memory; use -gpu=mem:managed");
  const DeviceLock Lock(C.Lock);
  C.setProgramFlags(P.Flags);
  C.Code.adopt(P.Registered);
  return C;
}

Context *chooseContext() {
  finishCallbacksExit();
  const std::lock_guard Guard(process().Lock);
  ThreadState &Thread = thisThread();
  Thread.Current =
      currentDeviceType() == DeviceType::Host ? nullptr : &contextOf(currentDeviceNumber());
  Thread.Generation = RuntimeGeneration;
  // CUDA libraries that the program calls next use this context.
  if (Thread.Current)
    Thread.Current->Dev.makeCurrent();
  return Thread.Current;
}

Context *rejoin(Context &C) {
  if (!C.Dev.wasReset()) {
    C.Dev.makeCurrent();
    return &C;
  }
  Context *Next = chooseContext();
  const unsigned Construct = thisThread().Site->construct;
  if (Next->noticeReset() && Construct != 0 && Construct != GANGWAY_EXIT_DATA &&
      Construct != GANGWAY_WAIT)
    failAfterReset();
  return Next;
}

void selectDevice(const DeviceChoice &Choice) {
  ThreadState &Thread = thisThread();
  if (Choice.Type)
    Thread.Type = Choice.Type;
  if (Choice.Number && *Choice.Number < 0) {
    Thread.DeviceNumber.reset();
  } else if (Choice.Number && currentDeviceType() != DeviceType::Host) {
    const std::lock_guard Guard(process().Lock);
    checkGpuNumber(process(), *Choice.Number);
    Thread.DeviceNumber = *Choice.Number;
  }
  chooseContext();
}

void shutDown(const DeviceChoice &Choice) {
  // The process is about to end, which frees the device.
  if (isReportingFailure())
    return;
  Process &P = process();
  const std::lock_guard Guard(P.Lock);
  if ((Choice.Type ? Choice.Type : currentDeviceType()) == DeviceType::Host)
    return;
  if (!Choice.Number) {
    for (auto &Entry : P.Gpus)
      close(Entry.second);
    return;
  }
  checkGpuNumber(P, *Choice.Number);
  close(P.Gpus[*Choice.Number]);
}

void setDefaultQueue(gangway_word Async) { thisThread().DefaultQueue = resolveQueueNumber(Async); }

} // namespace gangway::runtime

using namespace gangway::runtime;

void gangway_register_module(gangway_module *Module) {
  Process &P = process();
  const std::lock_guard Guard(P.Lock);
  // No other field may be read before this test.
  if (Module->abi_version != GANGWAY_ABI_VERSION)
    fail(Error::Other,
         format("%s was built for version %u of Gangway's runtime, and this is "
                "version %u; compile it again with the Gangway that this runtime belongs to",
                Module->file, Module->abi_version, GANGWAY_ABI_VERSION));
  if (Module->state)
    return;
  if (Module->image && Module->image->abi_version != GANGWAY_ABI_VERSION)
    fail(Error::Other, format("the .cu file of %s comes from another version of Gangway; translate "
                              "it again",
                              Module->file));
  if ((Module->flags & GANGWAY_TARGET_EMULATOR) && !gangway_emulator_platform)
    fail(Error::Other, format("%s was compiled with -acc=emulate, so the program must be linked "
                              "with it too, or load it before any other library that uses Gangway",
                              Module->file));
  P.Registered.push_back(Module);
  if (Module->dso_handle)
    P.Destructors.add(Module, Module->dso_handle);
  P.Flags |= Module->flags;
  if ((Module->flags & DeviceTargets) && !(Module->flags & HostTargets))
    P.NeedsGpu = true;
  ++RuntimeGeneration;
  std::atomic_ref(Module->state).store(&P, std::memory_order_release);
}

void gangway_unregister_module(gangway_module *Module) {
  if (isReportingFailure())
    return;
  Process &P = process();
  const std::lock_guard Guard(P.Lock);
  // At exit the module's memory stays, and destructors that run later may still use its data.
  if (P.IsExiting || !Module->state || (P.Opener != 0 && P.Opener != getpid()))
    return;
  thisThread().Site = nullptr;
  thisThread().LastKernel = nullptr;
  forEachOpen(P, [&](Context &C) { C.Code.forget(*Module); });
  std::erase(P.Registered, Module);
  P.Destructors.remove(Module);
  std::atomic_ref(Module->state).store(nullptr, std::memory_order_release);
}
