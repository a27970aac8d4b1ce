#include "core/Queue.h"

#include "core/Activity.h"
#include "core/Allocator.h"
#include "core/Settings.h"
#include "core/Thread.h"

#include <algorithm>
#include <cstring>

namespace gangway::runtime {
namespace {

constexpr std::size_t SynchronousStagingBytes = 2 * MiB;
constexpr std::size_t QueueStagingBytes = 256 * KiB;
constexpr std::size_t MaxAsyncStagingBytes = 8 * MiB;
constexpr unsigned LaunchesBeforeChains = 2;
constexpr std::size_t UsualChain = 24, LongestChain = 64;

bool continues(Direction D, const Copy &First, const Copy &Second) {
  // One copy must not cross from one block of device memory to the next.
  const char *OnDevice = D == Direction::ToDevice ? Second.To : Second.From;
  return Second.To == First.To + First.Bytes && Second.From == First.From + First.Bytes &&
         addressOf(OnDevice) % BlockAlignment != 0;
}

} // namespace

Queue::Queue(Device &Dev, QueueSet &Set, gangway_word Number)
    : Number(Number), Dev(Dev), Set(Set), Own(Dev.createStream(Device::StreamUse::UserWork)),
      S(Own) {}

Queue::~Queue() {
  for (const Event E : {Marker, Probe})
    if (E)
      Dev.destroyEvent(E);
  if (Staging)
    Dev.deallocate(MemoryKind::Pinned, Staging);
  if (Counter)
    freeOnDevice(Dev, Counter, sizeof *Counter);
  Dev.destroyStream(Own);
}

void Queue::takeTicket() {
  Latest = ++Set.Clock;
  if (!isBusy()) {
    Oldest = Latest;
    Set.Busy.push_back(this);
  }
}

void Queue::handOver() {
  if (!Held.empty()) {
    Dev.copyAll(HeldWay, Held, S);
    Held.clear();
  }
  if (!Chain.empty()) {
    Dev.launchAll(Chain.all(), S);
    Chain.clear();
  }
}

Stream Queue::use() {
  issueWithheld();
  handOver();
  takeTicket();
  return S;
}

void Queue::launch(const Launch &New, bool MayHold) {
  // The first launches give an idle device work at once. The program may be capturing a stream
  // that it has seen into a graph of its own, which cannot hold one of ours.
  if (!MayHold || IsExposed || Streak < LaunchesBeforeChains) {
    Streak += Streak < LaunchesBeforeChains;
    return Dev.launch(New.Code, New.Shape, New.Arguments, use());
  }
  issueWithheld();
  // A chain ends where its first kernel comes again, so that a loop keeps making the same one.
  if (!Held.empty() || Chain.size() >= LongestChain ||
      (Chain.size() >= UsualChain && New.Code == Chain.firstKernel()))
    handOver();
  Chain.add(New);
  takeTicket();
}

void Queue::withhold(WithheldWork &Work) {
  Withheld = &Work;
  takeTicket();
}

bool Queue::mayTouchStream(WaitCause Cause) const {
  return !IsForeign || Cause == WaitCause::Named ||
         (Cause == WaitCause::OwnWork && Latest != Presumed);
}

void Queue::wait(DeviceLock *Lock, WaitCause Cause) {
  if (!mayHaveWork())
    return;
  flush();
  const Ticket Awaited = Set.Clock;
  const Stream Awaiting = S;
  const bool IsByStream = mayTouchStream(Cause);
  {
    const InsideRuntime Inside;
    const Span Waiting([&] {
      return Activity{.Kind = ActivityKind::Wait,
                      .Queue = Number,
                      .IsImplicit =
                          Cause == WaitCause::OwnWork || Cause == WaitCause::Housekeeping};
    });
    if (Lock)
      Lock->unlock();
    if (IsByStream)
      Dev.synchronize(Awaiting);
    else
      Dev.synchronizeAll();
    if (Lock)
      Lock->lock();
  }
  noteFinished(Awaited);
}

bool Queue::poll() {
  if (!mayHaveWork())
    return true;
  flush();
  if (!Dev.isIdle(S))
    return false;
  noteFinished(Latest);
  return true;
}

/// The answer is about the whole device, as it was when the question was first asked.
void Queue::pollWithoutStream() {
  flush();
  if (!Probe)
    Probe = Dev.createEvent(Device::EventUse::Ordering);
  if (ProbedAt == 0 && Dev.recordAll(Probe))
    ProbedAt = Latest;
  if (ProbedAt != 0 && Dev.isDone(Probe))
    noteFinished(std::exchange(ProbedAt, 0));
}

void Queue::noteFinished(Ticket T) {
  if (!isBusy() || T < Oldest)
    return;
  auto Next = Deliveries.begin();
  for (; Next != Deliveries.end() && Next->After <= T; ++Next) {
    const AccessGuard Guard(&Next->Access);
    unpack(Next->To, Next->Staged);
  }
  Deliveries.erase(Deliveries.begin(), Next);
  if (T < Latest) {
    Oldest = T + 1;
    return;
  }
  Oldest = 0;
  Streak = 0;
  StagingUsed = 0;
  HostWrites.clear();
  std::erase(Set.Busy, this);
}

void Queue::follow(Queue &Other, WaitCause Cause) {
  if (&Other == this || !Other.mayHaveWork())
    return;
  if (!Other.Marker)
    Other.Marker = Dev.createEvent(Device::EventUse::Ordering);
  Other.flush();
  if (Other.mayTouchStream(Cause))
    Dev.record(Other.Marker, Other.S);
  else if (!Dev.recordAll(Other.Marker))
    return Other.wait(nullptr, Cause);
  Dev.waitFor(Other.Marker, use());
}

void Queue::followAll() {
  for (Queue *Other : Set.All)
    follow(*Other);
  Followed = Set.Clock;
}

char *Queue::stage(std::size_t Bytes) {
  const std::size_t Capacity = isSynchronous() ? SynchronousStagingBytes : QueueStagingBytes;
  if (!Staging) {
    if (!isSynchronous() && Set.AsyncStagingBytes >= MaxAsyncStagingBytes)
      return nullptr;
    Staging = static_cast<char *>(allocateForRuntime(Dev, MemoryKind::Pinned, Capacity));
    Set.AsyncStagingBytes += isSynchronous() ? 0 : Capacity;
  }
  // Copy engines are faster from aligned memory; small pieces stay packed so that they can merge.
  constexpr std::size_t Alignment = 256;
  const std::size_t Offset =
      Bytes < 16 * Alignment ? StagingUsed : (StagingUsed + Alignment - 1) & -Alignment;
  if (Offset + Bytes > Capacity)
    return nullptr;
  StagingUsed = Offset + Bytes;
  return Staging + Offset;
}

void Queue::copy(Direction D, const Copy &New) {
  const auto IsOverwritten = [&](const Copy &Old) {
    return rangeOf(Old.To, Old.Bytes).overlaps(rangeOf(New.To, New.Bytes));
  };
  if (Withheld || !Chain.empty() || D != HeldWay || Held.size() == MaxCopiesAtOnce ||
      std::ranges::any_of(Held, IsOverwritten))
    flush();
  HeldWay = D;
  if (!Held.empty() && continues(D, Held.back(), New))
    Held.back().Bytes += New.Bytes;
  else
    Held.push_back(New);
  takeTicket();
}

void Queue::deliver(const Runs &To, const char *Staged) {
  Deliveries.push_back({To, Staged, Latest, *thisThread().Access});
}

void Queue::noteHostWrite(Range R) {
  auto Next = HostWrites.upper_bound(R.Begin);
  if (Next != HostWrites.begin() && std::prev(Next)->second >= R.Begin)
    --Next;
  for (; Next != HostWrites.end() && Next->first <= R.End; Next = HostWrites.erase(Next))
    R = {std::min(R.Begin, Next->first), std::max(R.End, Next->second)};
  HostWrites.emplace(R.Begin, R.End);
}

bool Queue::writesHost(Range R) const {
  const auto After = HostWrites.lower_bound(R.End);
  if (After != HostWrites.begin() && std::prev(After)->second > R.Begin)
    return true;
  return std::ranges::any_of(Deliveries,
                             [&](const Delivery &D) { return D.To.span().overlaps(R); });
}

unsigned *Queue::counter() {
  if (!Counter) {
    Counter = static_cast<unsigned *>(allocateForRuntime(Dev, MemoryKind::Device, sizeof *Counter));
    Dev.zero(Counter, sizeof *Counter, use());
  }
  return Counter;
}

Stream Queue::expose() {
  if (!std::exchange(IsExposed, true))
    Set.Exposed.push_back(this);
  flush();
  return S;
}

void Queue::adopt(Stream Given) {
  wait(nullptr, Given == S ? WaitCause::Named : WaitCause::Housekeeping);
  S = Given;
  // CUDA's default streams have the smallest handles, and are never destroyed.
  constexpr Address LastDefaultStream = 2;
  IsForeign = addressOf(Given) > LastDefaultStream && !Set.owns(Given);
  expose();
}

Queue &QueueSet::get(gangway_word Number) {
  Queue *Q = find(Number);
  if (!Q)
    Q = create(Numbered[Number % MaxQueues], Number);
  Q->Number = Number;
  return *Q;
}

Queue *QueueSet::create(std::unique_ptr<Queue> &Owner, gangway_word Number) {
  Owner = std::make_unique<Queue>(Dev, *this, Number);
  return All.emplace_back(Owner.get());
}

Queue *QueueSet::find(gangway_word Number) {
  if (Number == GANGWAY_ASYNC_SYNC)
    return &Synchronous;
  const auto Found = Separate.find(Number);
  return Found != Separate.end() ? Found->second.get() : Numbered[Number % MaxQueues].get();
}

Queue &QueueSet::separate(gangway_word Number) {
  if (Number == GANGWAY_ASYNC_SYNC || Separate.contains(Number))
    return get(Number);
  if (Queue *Shared = find(Number))
    Shared->wait(nullptr);
  return *create(Separate[Number], Number);
}

void QueueSet::presumeProgramsWork() {
  for (Queue *Q : Exposed) {
    Q->takeTicket();
    Q->Presumed = Q->Latest;
  }
}

bool QueueSet::pollProgramsWork() {
  for (Queue *Q : Exposed)
    if (Q->isBusy() && Q->IsForeign)
      Q->pollWithoutStream();
    else if (Q->isBusy())
      Q->poll();
  return !Exposed.empty();
}

bool QueueSet::haveFinished(Ticket T, const Queue *Except) const {
  return std::ranges::all_of(Busy,
                             [&](const Queue *Q) { return Q == Except || Q->hasFinished(T); });
}

bool QueueSet::writesHost(Range R) const {
  return std::ranges::any_of(Busy, [&](const Queue *Q) { return Q->writesHost(R); });
}

void QueueSet::waitForWritesTo(Range R) {
  if (writesHost(R))
    for (Queue *Q : All)
      if (Q->isBusy() && Q->writesHost(R))
        Q->wait(nullptr, WaitCause::Housekeeping);
}

void QueueSet::waitForAll(DeviceLock *Lock) {
  // NOLINTNEXTLINE(modernize-loop-convert): the list may grow while the lock is released.
  for (std::size_t Index = 0; Index < All.size(); ++Index)
    All[Index]->wait(Lock, WaitCause::Housekeeping);
}

gangway_word resolveQueueNumber(gangway_word Value) {
  if (Value >= 0)
    return Value;
  if (meansSynchronous(Value))
    return GANGWAY_ASYNC_SYNC;
  if (Value == GANGWAY_ASYNC_NOVAL)
    return thisThread().DefaultQueue;
  if (Value == GANGWAY_ASYNC_DEFAULT)
    return InitialDefaultQueue;
  fail(Error::InvalidAsync, format("%lld is not a valid async queue; use a number that is not "
                                   "negative, acc_async_noval or acc_async_sync",
                                   Value));
}

void pack(char *Packed, const Runs &From) {
  for (std::size_t Run = 0; Run < From.Count; ++Run)
    std::memcpy(Packed + (Run * From.Bytes), pointerTo(From.Host + (Run * From.Pitch)), From.Bytes);
}

void unpack(const Runs &To, const char *Packed) {
  for (std::size_t Run = 0; Run < To.Count; ++Run)
    std::memcpy(pointerTo(To.Host + (Run * To.Pitch)), Packed + (Run * To.Bytes), To.Bytes);
}

} // namespace gangway::runtime
