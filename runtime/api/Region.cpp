// The entry points of abi.h for compute regions. This is the launch path: once a region has run, it
// allocates nothing, and a synchronous one waits once, at its end.
#include "api/Fusion.h"
#include "api/RegionState.h"
#include "core/Audit.h"
#include "core/Runtime.h"
#include "core/Settings.h"
#include "data/PlainItems.h"

#include <chrono>
#include <cstring>
#include <utility>

using namespace gangway::runtime;

namespace {

/// A flag in mapped memory shows a kernel's end about 2 us sooner than the driver does. False if
/// the kernel takes long enough for that not to matter, or has faulted.
bool spinUntilDone(const Region &R) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds TimeBetweenPolls(100);
  constexpr unsigned MaxPolls = 10, LooksBetweenClocks = 1024;
  const InsideRuntime Inside;
  const Span Waiting([] { return Activity{.Kind = ActivityKind::Wait, .IsImplicit = true}; });
  const std::atomic_ref Done(R.S.Mail->Done);
  for (unsigned Poll = 0; Poll < MaxPolls; ++Poll) {
    for (const auto End = Clock::now() + TimeBetweenPolls; Clock::now() < End;)
      for (unsigned Look = 0; Look < LooksBetweenClocks; ++Look)
        if (Done.load(std::memory_order_acquire) == R.LaunchedEpoch)
          return true;
    if (R.C.Dev.isIdle(R.Q.stream()))
      return true;
  }
  return false;
}

void awaitKernels(const Region &R, DeviceLock &Lock) {
  if (R.LaunchedEpoch != 0 && !R.Prints && R.Q.latest() == R.LaunchedAt) {
    Lock.unlock();
    const bool IsDone = spinUntilDone(R);
    Lock.lock();
    if (IsDone) {
      R.Q.noteFinished(R.LaunchedAt);
      return;
    }
  }
  if (R.Q.isBusy())
    R.Q.wait(&Lock);
}

/// Whether nothing but a clock could show the host that the region's kernels are still running.
bool mayDropWait(const Region &R) {
  return R.C.mayDropWait(R.TransfersBefore) && !R.Prints && R.S.Results.empty() &&
         !R.S.SharesMemory && !(R.Site->module->flags & GANGWAY_LAUNCHES_AT_ONCE);
}

/// An asynchronous region's work must start without a further call, unless one is sure to come.
void flushOrHold(const Region &R) {
  if (thisThread().BurstDepth == 0 || !R.Q.hasChain())
    return R.Q.flush();
  R.C.Queues.releaseHeld(&R.Q);
  R.C.Queues.hold(R.Q);
  thisThread().HasHeldLaunches = true;
}

void applyRelations(const gangway_pointers &Pointers, Items All) {
  for (const gangway_relation &Each : std::span(Pointers.relations, Pointers.relation_count)) {
    gangway_item &Item = All[Each.item];
    const gangway_item &Other = All[Each.other];
    void *AtSameDistance =
        pointerTo(addressOf(Other.device) + (addressOf(Item.base) - addressOf(Other.base)));
    if (Each.kind == GANGWAY_MARKS && Item.base)
      Item.device = AtSameDistance;
    if (Each.kind == GANGWAY_SUBTRACTED && Item.present_bytes != 0 && Other.present_bytes != 0 &&
        Item.device != AtSameDistance)
      fail(Error::PartlyPresent,
           format("the region subtracts the pointers of '%s' and '%s', which lie in separate "
                  "blocks on the device; name their array in one data clause",
                  Item.name, Other.name));
  }
}

Activity describeLaunch(const Region &R, const gangway_kernel &K, LoadedKernel &Loaded,
                        const gangway_shape &Shape) {
  constexpr unsigned WarpSize = 32;
  const DeviceProperties &Gpu = R.C.Properties;
  const unsigned Threads = Shape.lanes * Shape.workers;
  const unsigned Resident =
      R.C.Code.residentBlocks(Loaded, Threads) * ((Threads + WarpSize - 1) & -WarpSize);
  return {.Kind = ActivityKind::Launch,
          .Queue = R.Q.Number,
          .Name = K.name,
          .Shape = &Shape,
          .Registers = Loaded.Properties.Registers,
          .Occupancy = static_cast<double>(Resident) / Gpu.ThreadsPerMultiprocessor,
          .Capacity = Resident * Gpu.Multiprocessors,
          .Fused = R.Fused,
          .Dev = &R.C.Dev,
          .OnStream = R.Q.stream()};
}

/// Whether the launch may wait for others, to go with them as one graph. A large one hides the cost
/// of its own launch, and reports time each launch where it is made.
bool mayJoinChain(const Region &R, const gangway_kernel &K, const gangway_shape &Shape) {
  constexpr gangway_size MostThreads = 1 << 21;
  const bool IsFollowed = R.Launches > 0 || (R.Q.isSynchronous() ? thisThread().ElisionDepth
                                                                 : thisThread().BurstDepth) > 0;
  return IsFollowed && !(K.flags & GANGWAY_KERNEL_PRINTS) &&
         gangway_size{Shape.grid[0]} * Shape.grid[1] * Shape.grid[2] * Shape.lanes *
                 Shape.workers <=
             MostThreads &&
         !(R.Site->module->flags & GANGWAY_LAUNCHES_AT_ONCE) && !settings().Synchronous;
}

void enqueue(Region &R, const gangway_kernel &K, const Launch &Call, bool MayHold) {
  ThreadState &Thread = thisThread();
  if (isObserved() || ActiveAuditor) [[unlikely]] {
    const Stream S = R.Q.use();
    const Span Launching(
        [&] { return describeLaunch(R, K, R.C.Code.kernel(*R.Site->module, K), Call.Shape); });
    if (ActiveAuditor)
      auditLaunch(R.Q, R.Data);
    Thread.LastKernel = K.name;
    Thread.LastKernelSite = R.Site;
    return R.C.Dev.launch(Call.Code, Call.Shape, Call.Arguments, S);
  }
  R.Q.issueWithheld();
  Thread.LastKernel = K.name;
  Thread.LastKernelSite = R.Site;
  R.Q.launch(Call, MayHold && mayJoinChain(R, K, Call.Shape));
  ++R.Launches;
}

[[gnu::always_inline]] inline int begin(gangway_region *Opaque, gangway_site *Site, Items Data,
                                        const gangway_queues *Clauses, const gangway_reach *Reach) {
  Context *C = contextFor(Site);
  if (!C)
    return 0;
  const Operation Op(*C, Site, Clauses);
  const Region &R =
      *new (Opaque) Region{*C, Op.Q, C->openScope(), Site, Data, C->Bus.SynchronousCount};
  if (isObserved()) [[unlikely]]
    announce({ActivityKind::Compute, R.Q.Number}, Phase::Start);
  const Span Entering([&] { return Activity{ActivityKind::EnterData, R.Q.Number, true}; },
                      areDetailsObserved());
  if (Reach)
    Mapper(*C, R.Q, R.S).enterScope(R.Data, *Reach);
  else
    Mapper(*C, R.Q, R.S).enterScope(R.Data);
  if (Site->pointers)
    applyRelations(*Site->pointers, R.Data);
  return 1;
}

} // namespace

int gangway_region_begin(gangway_region *Opaque, gangway_site *Site, gangway_item *List,
                         unsigned Count, const gangway_queues *Clauses) {
  return begin(Opaque, Site, {List, Count}, Clauses, nullptr);
}

int gangway_region_begin_reaching(gangway_region *Opaque, gangway_site *Site, gangway_item *List,
                                  unsigned Count, const gangway_queues *Clauses,
                                  const gangway_reach *Reach) {
  return begin(Opaque, Site, {List, Count}, Clauses, Reach);
}

void gangway_region_end(gangway_region *Opaque) {
  const Region &R = stateOf(Opaque);
  DeviceLock Lock(R.C.Lock);
  {
    const Span Leaving([&] { return Activity{ActivityKind::ExitData, R.Q.Number, true}; },
                       areDetailsObserved());
    Mapper(R.C, R.Q, R.S).leaveScope();
  }
  if (!R.Q.isSynchronous())
    flushOrHold(R);
  else if (mayDropWait(R))
    thisThread().HasDroppedWait = true;
  else
    awaitKernels(R, Lock);
  for (const gangway_item *Result : R.S.Results)
    copyGuarded({Result->name, /*IsImplicit=*/false}, Direction::ToHost, Result->base,
                Result->device, Result->bytes);
  R.C.closeScope(R.S);
  if (isObserved()) [[unlikely]]
    announce({ActivityKind::Compute, R.Q.Number}, Phase::End);
}

int gangway_fusible_begin(gangway_region *Opaque, gangway_site *Site, gangway_item *List,
                          unsigned Count, const gangway_queues *Clauses) {
  if (Context *C = thisThread().ElisionDepth > 0 && !Clauses ? contextFor(Site) : nullptr) {
    Operation Op(*C, Site, GANGWAY_ASYNC_SYNC);
    if (C->mayFuse() && C->mayDropWait(C->Bus.SynchronousCount) &&
        !(Site->pointers && Site->pointers->relation_count != 0) &&
        lookUpPlainItems(*C, {List, Count})) {
      new (Opaque) Region{.C = *C, .Q = Op.Q, .S = C->NoScope, .Site = Site, .IsPlain = true};
      Op.Lock.release();
      if (isObserved()) [[unlikely]]
        announce({ActivityKind::Compute, GANGWAY_ASYNC_SYNC}, Phase::Start);
      return 1;
    }
  }
  return gangway_region_begin(Opaque, Site, List, Count, Clauses);
}

void gangway_fusible_end(gangway_region *Opaque, const gangway_fusible *Own,
                         const gangway_passed *Passed, const gangway_word *Words) {
  const Region &R = stateOf(Opaque);
  if (R.IsPlain) {
    const DeviceLock Lock(R.C.Lock, std::adopt_lock);
    offerRegion(R.C, R.Site, *Own, Passed, Words);
    thisThread().HasDroppedWait = true;
    if (isObserved()) [[unlikely]]
      announce({ActivityKind::Compute, GANGWAY_ASYNC_SYNC}, Phase::End);
    return;
  }
  if (const DeviceLock Lock(R.C.Lock); R.C.mayFuse())
    offerRegion(R.C, R.Site, *Own, Passed, Words);
  else
    Own->launch(Opaque, Passed, Words);
  gangway_region_end(Opaque);
}

void gangway_region_operands(gangway_region *Opaque, const gangway_operand *List, unsigned Count) {
  const Region &R = stateOf(Opaque);
  const DeviceLock Lock(R.C.Lock);
  for (const gangway_operand &Each : std::span(List, Count)) {
    const Range Host = rangeOf(pointerTo(Each.host), Each.bytes);
    if (const Mapping *M = R.C.Table.findContaining(Host)) {
      R.C.Bus.readValue(R.Q, Each.value, M->translate(Host.Begin), Each.bytes,
                        "(runtime: value for a launch)");
    } else {
      R.C.Queues.waitForWritesTo(Host);
      std::memcpy(Each.value, pointerTo(Host.Begin), Each.bytes);
    }
  }
}

void *gangway_region_scratch(gangway_region *Opaque, gangway_size Bytes) {
  const Region &R = stateOf(Opaque);
  const DeviceLock Lock(R.C.Lock);
  return R.S.Temporaries.emplace_back(R.C.allocate(Bytes, R.Q, "private and reduction storage"))
      .Start;
}

void gangway_region_read(gangway_region *Opaque, void *Host, const void *OnDevice,
                         gangway_size Bytes) {
  const Region &R = stateOf(Opaque);
  DeviceLock Lock(R.C.Lock);
  if (R.C.Dev.kindOf(OnDevice) == MemoryKind::Device) {
    R.C.Bus.readValue(R.Q, Host, OnDevice, Bytes, "(runtime: value for a launch)");
    return;
  }
  R.Q.wait(&Lock);
  std::memmove(Host, OnDevice, Bytes);
}

gangway_word gangway_region_peek(gangway_region *Opaque, const void *Host, unsigned Bytes) {
  const Region &R = stateOf(Opaque);
  const DeviceLock Lock(R.C.Lock);
  gangway_word Value = 0;
  if (Bytes != 0 && Bytes <= sizeof Value &&
      (R.C.Table.peekContaining(rangeOf(Host, Bytes)) ||
       R.C.Dev.kindOf(Host) == MemoryKind::Managed))
    std::memcpy(&Value, Host, Bytes);
  return Value;
}

gangway_result gangway_region_result(gangway_region *Opaque, unsigned Index) {
  Region &R = stateOf(Opaque);
  const gangway_item &Item = R.Data[Index];
  gangway_result Result{Item.device};
  for (std::size_t Slot = 0; Slot < R.S.Results.size(); ++Slot) {
    const std::uint64_t Bit = std::uint64_t{1} << Slot;
    if (R.S.Results[Slot] != &Item || (R.TakenResults & Bit))
      continue;
    // The first kernel need not read the slot across the bus; a later one needs the total so far.
    R.TakenResults |= Bit;
    Result.has_initial = 1;
    std::memcpy(Result.initial, Item.base, Item.bytes);
  }
  return Result;
}

gangway_finish gangway_region_finish(gangway_region *Opaque) {
  const Region &R = stateOf(Opaque);
  const DeviceLock Lock(R.C.Lock);
  if (!R.Q.isSynchronous())
    return {R.Q.counter(), nullptr, 0};
  Mailbox &Mail = R.C.mailboxOf(R.S);
  if (++R.S.Epoch == 0)
    ++R.S.Epoch;
  return {R.Q.counter(), &Mail.Done, R.S.Epoch};
}

void gangway_launch(gangway_region *Opaque, const gangway_launch_record *Record) {
  Region &R = stateOf(Opaque);
  const gangway_kernel *K = Record->kernel;
  const gangway_shape &Shape = Record->shape;
  if (Shape.grid[0] == 0 || Shape.grid[1] == 0 || Shape.grid[2] == 0)
    return;
  DeviceLock Lock(R.C.Lock);
  const LoadedKernel &Loaded = R.C.Code.kernel(*R.Site->module, *K);
  if (K->flags & GANGWAY_KERNEL_USES_SLOTS)
    R.C.Code.updateSlots(*R.Site->module, R.Q);
  const Launch Call{Loaded.Handle,
                    Shape,
                    {Record->arguments, Record->sizes, Record->argument_count, Loaded.StartsEarly}};
  // The host may spin on what a kernel with a finish stores, so that one must be under way.
  enqueue(R, *K, Call, /*MayHold=*/!Record->finish);
  R.LaunchedEpoch = Record->finish ? Record->finish->epoch : 0;
  R.LaunchedAt = R.Q.latest();
  R.C.PointerStores += (K->flags & GANGWAY_KERNEL_STORES_POINTERS) != 0;
  R.Prints |= (K->flags & GANGWAY_KERNEL_PRINTS) != 0;
  // Without concurrent managed access, the host may touch managed memory only once the driver has
  // seen the kernel end. So the wait can neither be a spin on the mailbox, nor be dropped.
  if (!R.C.Properties.HasConcurrentManagedAccess && R.Q.isSynchronous()) [[unlikely]] {
    R.LaunchedEpoch = 0;
    R.Q.wait(&Lock);
  }
}
