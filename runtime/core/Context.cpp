#include "core/Context.h"

#include "core/Audit.h"
#include "core/Runtime.h"

#include <algorithm>
#include <cinttypes>

extern "C" [[gnu::weak]] int omp_in_parallel(); // NOLINT(readability-identifier-naming)

namespace gangway::runtime {
namespace {

constexpr std::size_t RowsInError = 16;

/// What malloc promises, and so all that the program can have relied on beyond a type's alignment.
constexpr Address HostAlignment = 16;

Queue &chooseQueue(Context &C, const gangway_site *Site, gangway_word Async) {
  thisThread().Site = Site;
  if (Async == GANGWAY_ASYNC_SYNC)
    return C.Queues.synchronous();
  const gangway_word Number = resolveQueueNumber(Async);
  const unsigned Flags = Site->module ? Site->module->flags : C.ProgramFlags;
  if (!C.IgnoresAsync && !(Flags & GANGWAY_ALWAYS_SYNCHRONOUS)) [[likely]]
    return C.Queues.get(Number);
  // The program may have work of its own on the queue's stream.
  if (Queue *Named = C.Queues.find(Number))
    Named->wait(nullptr, WaitCause::Named);
  return C.Queues.synchronous();
}

/// Calls `Visit` with each queue of the wait clause that has ever been used.
template <typename Visitor>
void forEachAwaited(QueueSet &Queues, const gangway_queues &Clauses, Visitor Visit) {
  if (Clauses.wait_count == GANGWAY_WAIT_ALL)
    // NOLINTNEXTLINE(modernize-loop-convert): the list may grow while the lock is released.
    for (std::size_t Index = 0; Index < Queues.all().size(); ++Index)
      Visit(*Queues.all()[Index], WaitCause::AllQueues);
  for (int Index = 0; Index < Clauses.wait_count; ++Index)
    if (Queue *Awaited = Queues.find(resolveQueueNumber(Clauses.waits[Index])))
      Visit(*Awaited, WaitCause::Named);
}

} // namespace

Context::Context(unsigned Number, std::shared_ptr<Device> Opened, DeviceProperties Properties)
    : Number(Number), SharedDevice(std::move(Opened)),
      Front(Properties.WantsStagingThread ? std::make_unique<StagingThread>(*SharedDevice)
                                          : nullptr),
      Dev(Front ? *Front : *SharedDevice), Properties(std::move(Properties)), Queues(Dev),
      Memory(Dev, Queues, this->Properties.TotalMemory), Bus(Dev, Front.get(), Queues, Table),
      Absent(Dev), Code(*this) {}

Context::~Context() {
  Queues.waitForAll(nullptr);
  if (ActiveAuditor) {
    Table.forEach([](Mapping &M) { ActiveAuditor->deleted(pointerTo(M.OnDevice)); });
    for (const auto &Entry : UserBlocks)
      ActiveAuditor->deleted(Entry.second.Start);
  }
  Table.forEach([&](Mapping &M) { Memory.release(M.Memory); });
  for (const auto &Entry : UserBlocks)
    Memory.release(Entry.second);
  for (const Scope &S : Scopes)
    if (S.Mail)
      Dev.deallocate(MemoryKind::Pinned, S.Mail);
}

bool Context::isShared(const void *Pointer) {
  if (ProgramFlags & GANGWAY_MEMORY_UNIFIED)
    return true;
  const ThreadState &Thread = thisThread();
  const Pageable Asked{Pointer, &Thread, Thread.Stretches, UserAllocations};
  const bool MayRemember = Thread.ElisionDepth > 0 && !(ProgramFlags & GANGWAY_MEMORY_MANAGED);
  if (MayRemember && std::ranges::find(KnownPageable, Asked) != KnownPageable.end())
    return false;
  const MemoryKind Kind = Dev.kindOf(Pointer);
  if (MayRemember && Kind == MemoryKind::Pageable)
    KnownPageable[PageableCount++ % KnownPageable.size()] = Asked;
  if (Kind == MemoryKind::Pinned)
    return ProgramFlags & GANGWAY_MEMORY_ZEROCOPY;
  return Kind != MemoryKind::Pageable;
}

void Context::setProgramFlags(unsigned Flags) {
  ProgramFlags = Flags;
  // On some GPUs a kernel in flight would lock the host out of its own heap.
  IgnoresAsync = settings().Synchronous ||
                 ((Flags & GANGWAY_MEMORY_MANAGED) && !Properties.HasConcurrentManagedAccess);
}

void Context::shareWithCuda() {
  const DeviceLock Guard(Lock);
  if (Front)
    Front->stepAside();
  if (!IsBesideCuda.exchange(true))
    Dev.makeCurrent();
}

bool Context::noticeReset() {
  if (!Dev.wasReset())
    return false;
  const DeviceLock Guard(Lock);
  return Bus.IsReset = true;
}

bool Context::holdsProgramsData() {
  const DeviceLock Guard(Lock);
  return hasOpenScopes() || !UserBlocks.empty() || !Table.empty();
}

bool Context::bothSidesReach(const void *Pointer) {
  const MemoryKind Kind = Dev.kindOf(Pointer);
  return Kind == MemoryKind::Pageable ? Properties.ReadsPageableMemory : Kind != MemoryKind::Device;
}

bool Context::mayDropWait(std::uint64_t TransfersBefore) const {
  constexpr unsigned NeedWaits = GANGWAY_MEMORY_MANAGED | GANGWAY_MEMORY_ZEROCOPY |
                                 GANGWAY_MEMORY_UNIFIED | GANGWAY_ALWAYS_SYNCHRONOUS;
  return thisThread().ElisionDepth > 0 && Bus.SynchronousCount == TransfersBefore &&
         !(ProgramFlags & NeedWaits) && !settings().Synchronous;
}

/// Another thread's work would cut a run of regions short at a different place each time. Callbacks
/// and the checker expect each region to launch its own kernels.
bool Context::mayFuse() const {
  return thisThread().ElisionDepth > 0 && !HasSeveralThreads &&
         !(omp_in_parallel && omp_in_parallel()) && !ActiveAuditor && !areDetailsObserved();
}

Block Context::allocate(std::size_t Bytes, Queue &User, Label What) {
  const Block Result = Memory.allocate(Bytes, User, What.IsImplicit);
  if (!Result.Start)
    fail(Error::OutOfMemory,
         format("out of device memory: '%s' needs %zu bytes, and %zu of %zu are free", What.Name,
                Bytes, Memory.freeMemory(), Properties.TotalMemory),
         Table.describe(0, RowsInError));
  return Result;
}

Mapping &Context::createMapping(Range Host, Address Base, Queue &User, Label What, bool MayBeLazy) {
  // Element 0 is placed on a boundary, whether or not it is part of the section.
  const std::size_t Padding = (Host.Begin - (Base & -HostAlignment)) % BlockAlignment;
  const std::size_t Bytes = std::max(Host.bytes(), Padding + Host.bytes());
  const bool IsLazy = MayBeLazy && Lazy.hasRoomFor(Bytes);
  const Block Copy = IsLazy ? Block{} : allocate(Bytes, User, What);
  const gangway_site *Site = thisThread().Site;
  Mapping &M = Table.insert({.Host = Host,
                             .OnDevice = addressOf(Copy.Start) + Padding,
                             .Base = Base,
                             .Memory = Copy,
                             .IsLazy = IsLazy,
                             .Name = What.Name,
                             .Creator = Site ? Site->module : nullptr,
                             .Line = Site ? Site->line : 0,
                             .IsOfOneRegion = isCompute(Site)});
  if (IsLazy)
    Lazy.add(M, Padding, What);
  if (isObserved())
    announce({.Kind = ActivityKind::Create,
              .Queue = User.Number,
              .IsImplicit = What.IsImplicit,
              .Name = What.Name,
              .Bytes = Host.bytes(),
              .Host = pointerTo(Host.Begin),
              .OnDevice = pointerTo(M.OnDevice)});
  return M;
}

void Context::deleteMapping(Mapping &M, bool IsImplicit) {
  if (isObserved())
    announce({.Kind = ActivityKind::Delete,
              .IsImplicit = IsImplicit,
              .Name = M.Name,
              .Bytes = M.Host.bytes(),
              .Host = pointerTo(M.Host.Begin),
              .OnDevice = pointerTo(M.OnDevice)});
  if (!M.IsOfOneRegion)
    Queues.presumeProgramsWork();
  if (WithheldWork *Work = Queues.synchronous().withheld();
      Work && (M.Memory.Start || M.IsLazy) && !M.HasEscaped)
    Work->noteDeleted(rangeOf(pointerTo(M.OnDevice), M.Host.bytes()));
  if (M.IsLazy)
    Lazy.noteDeleted(M);
  Memory.release(M.Memory);
  Table.erase(M);
}

void Context::failAbout(Error Code, const char *Name, Range Host, const std::string &Problem) {
  const std::string Size = Host.empty() ? "" : format("%zu bytes ", Host.bytes());
  fail(Code,
       format("'%s' (%sat %#" PRIxPTR ") %s", Name, Size.c_str(), Host.Begin, Problem.c_str()),
       Table.describe(Host.Begin, RowsInError));
}

bool Context::hasAssemblies() const {
  return std::ranges::any_of(
      Scopes, [](const Scope &S) { return !S.Assemblies.empty() || !S.Gathered.empty(); });
}

bool Context::hasWidenedSections() const { return std::ranges::any_of(Scopes, &Scope::IsWidened); }

Scope &Context::openScope() {
  if (SpareScopes.empty())
    return Scopes.emplace_back();
  Scope &S = *SpareScopes.back();
  SpareScopes.pop_back();
  return S;
}

void Context::closeScope(Scope &S) {
  S.Holds.clear();
  S.Attached.clear();
  S.Temporaries.clear();
  S.Links.clear();
  S.Returned.clear();
  S.KeptBounds.clear();
  S.SharesMemory = false;
  SpareScopes.push_back(&S);
  if (std::exchange(S.IsPlain, true))
    return;
  S.Results.clear();
  S.Assemblies.clear();
  if (std::exchange(S.HoldsLock, false))
    Lock.unlock();
  S.FittedBounds.clear();
  S.Gathered.clear();
  S.Scattered.clear();
  S.Watched.clear();
  S.IsWidened = false;
  S.Moving.clear();
}

Mailbox &Context::mailboxOf(Scope &S) {
  if (!S.Mail)
    S.Mail = new (allocateForRuntime(Dev, MemoryKind::Pinned, sizeof(Mailbox))) Mailbox{};
  return *S.Mail;
}

Operation::Operation(Context &C, const gangway_site *Site, gangway_word Async)
    : C(C), Lock(C.Lock), Q(chooseQueue(C, Site, Async)) {
  C.noteThread();
  C.Queues.releaseHeld(&Q);
  // A lazy block gets memory that is ready for the synchronous queue, which Q is about to follow.
  if (!Q.isSynchronous())
    C.Lazy.allocateAll();
  // Another thread may be in the middle of uploading data that this one will find present.
  if (Queue &Synchronous = C.Queues.synchronous(); Synchronous.isBusy())
    Q.follow(Synchronous);
}

Operation::Operation(Context &C, const gangway_site *Site, const gangway_queues *Clauses)
    : Operation(C, Site, asyncOf(Clauses)) {
  await(Clauses);
}

void Operation::awaitQueues(const gangway_queues &Clauses) {
  if (Clauses.has_wait_device && Clauses.wait_device != C.Number) {
    // No thread holds the locks of two devices. The host waits, so that what the other device
    // downloads has arrived before this one reads it.
    Lock.unlock();
    {
      const DeviceVisit Visit(Clauses.wait_device);
      Context &Other = contextOf(Clauses.wait_device);
      DeviceLock OtherLock(Other.Lock);
      forEachAwaited(Other.Queues, Clauses,
                     [&](Queue &Awaited, WaitCause Cause) { Awaited.wait(&OtherLock, Cause); });
    }
    Lock.lock();
    return;
  }
  forEachAwaited(C.Queues, Clauses, [&](Queue &Awaited, WaitCause Cause) {
    if (Q.isSynchronous())
      Awaited.wait(&Lock, Cause);
    else
      Q.follow(Awaited, Cause);
  });
}

void Operation::finish() {
  if (!Q.isSynchronous())
    Q.flush();
  else if (Q.isBusy() && C.mayDropWait(TransfersBefore))
    thisThread().HasDroppedWait = true;
  else if (Q.isBusy())
    Q.wait(&Lock);
}

} // namespace gangway::runtime
